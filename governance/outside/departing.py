"""Records what leaves the graph: the answers that agents give, and exports."""

from datetime import datetime, timedelta
from typing import Annotated, Any, Literal

from django.utils.translation import gettext as _
from pydantic import Field, StringConstraints

from governance.change import Change, changing
from governance.inputs import Input, Name, Text
from governance.outside.recalling import add_losses
from governance.routing.terms import NEVER
from graph.access import Caller
from graph.asking import find_facts, number_in
from graph.describing import stored_behind
from graph.errors import NotFound
from graph.facts import AnyFact, entities_in, holds, last_believed
from graph.models import Citation, Departure, Fact, FormerFact, Naming, Role
from graph.statements import gist_of, saying

ANSWER, EXPORT = Departure.Kind.values


class AnswerIn(Input):
    text: Annotated[Text, Field(min_length=1, max_length=100_000)]
    facts: list[Annotated[str, StringConstraints(max_length=1000)]] = Field(
        max_length=1000, description="The ids of the facts that it rests on, stored or derived."
    )


class ExportIn(Input):
    format: Literal["jsonl", "csv", "turtle"]
    entities: Annotated[list[Name], Field(min_length=1, max_length=1000)] | None = Field(
        None, description="Without it, the whole base."
    )


def record_answer(caller: Caller, answer: AnswerIn) -> Departure:
    """A fact that fell between the reading and the answer may be cited too, and the answer is then recalled."""
    if caller.role:
        caller.require(Role.EDITOR)
    with changing(caller) as change:
        found = find_facts(caller, answer.facts, last_believed, change.clusters)
        if None in found:
            raise NotFound(_("There is no such fact."), f"facts[{found.index(None)}]")
        cited = {fact.fact_id: fact for fact in stored_behind(filter(None, found))}
        departure = _depart(change, caller, ANSWER, entities_in(cited.values()), answer.facts, text=answer.text)
        for fact in cited.values():
            change.new(
                Citation,
                departure_id=departure.id,
                fact_id=fact.fact_id,
                subject_id=fact.subject_id,
                held_at=_nearest(fact, change.now),
            )
        change.record("cite", {"answer": departure.id, "facts": len(cited)})
        _recall_withdrawn(change, departure, [fact for fact in cited.values() if isinstance(fact, FormerFact)])
        return departure


def record_export(caller: Caller, export: ExportIn) -> Departure:
    with changing(caller) as change:
        ids = [number if caller.owns_id(number) else 0 for number in map(number_in, export.entities or [])]
        change.clusters.load(ids)
        for position, entity_id in enumerate(ids):
            if entity_id not in change.clusters.entities:
                raise NotFound(_("There is no such entity."), f"entities[{position}]")
        members = {member for entity_id in ids for member in change.clusters.members(entity_id)}
        departure = _depart(change, caller, EXPORT, members, export.entities or [], format=export.format, whole=not ids)
        change.record("export", {"export": departure.id, "format": export.format, "entities": len(departure.asked)})
        return departure


def _depart(change: Change, caller: Caller, kind: str, entities: set[int], asked: list[str], **more: Any) -> Departure:
    who = {"by": caller.actor.name, "token_id": caller.token_id}
    departure = change.new(Departure, kind=kind, at=change.now, asked=[*dict.fromkeys(asked)], **who, **more)
    for entity_id in sorted(entities):
        change.new(Naming, departure_id=departure.id, kind=kind, entity_id=entity_id)
    change.save()
    return departure


def _nearest(fact: AnyFact, moment: datetime) -> datetime:
    """An answer about the past or the future rests on the fact's last or first moment."""
    return max(fact.valid_from, min(moment, (fact.valid_to or NEVER) - timedelta.resolution))


def _recall_withdrawn(change: Change, answer: Departure, withdrawn: list[FormerFact]) -> None:
    gists = {fact.id: gist_of(change.setup, change.clusters, fact) for fact in withdrawn}
    twins = saying(Fact, change.setup, change.clusters, gists.values())
    losses = [
        (fact.id, True)
        for fact in withdrawn
        if not any(holds(twin, _nearest(fact, change.now)) for twin in twins[gists[fact.id]])
    ]
    add_losses(change, {answer.id: [losses]} if losses else {})
