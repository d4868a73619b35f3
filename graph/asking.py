"""A reader's questions about facts, stored and derived alike."""

from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from functools import partial

from django.utils import timezone
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from graph.access import Caller
from graph.api.common import is_number
from graph.api.paging import Paging, rows_after
from graph.clusters import Clusters
from graph.derived import Derived, derive, proven, steps_in
from graph.describing import FactOut, describe_facts, stored_behind
from graph.errors import NotFound
from graph.evidence import MAX_EVIDENCE, Evidence, evidence_for, through_one_token
from graph.facts import AnyFact, entities_in, facts_at, numbered
from graph.models import Entity
from graph.relations import relation_named, relations_of
from graph.setup import Setup
from graph.statements import absorbed_by
from graph.visibility import find


class FactPage(TypedDict):
    items: list[FactOut]
    next: str | None
    truncated: bool


class FactInFull(FactOut):
    evidence: list[Evidence]
    one_token: bool


def page_of_facts(
    caller: Caller,
    paging: Paging,
    *,
    entity_id: int | None = None,
    predicate: str = "",
    valid_at: datetime | None = None,
    known_at: datetime | None = None,
) -> FactPage:
    """The stored facts, then those derived for a named entity. `truncated` says that a walk stopped at its bound."""
    setup, valid_at = caller.setup, valid_at or timezone.now()
    entity = None if entity_id is None else find(caller, Entity.objects.all(), entity_id)
    members = _members_of(entity) if entity else []
    last_derived = paging.cursor if entity and steps_in(paging.cursor) else ""
    found: list[AnyFact | Derived] = []
    if not last_derived:
        tables = facts_at(setup.id, members=members, valid_at=valid_at, known_at=known_at)
        if predicate:
            tables = [table.filter(predicate__in=_meanings(setup, predicate, known_at)) for table in tables]
        # A fact that changes between the two reads is in both tables.
        stored = {fact.number: fact for table in tables for fact in rows_after(table, paging, ["number"])}
        found += (stored[number] for number in sorted(stored))
    truncated = False
    if entity and len(found) <= paging.limit:
        relations = [relation_named(setup, predicate)] if predicate else relations_of(setup).values()
        derived, truncated = derive(entity.id, [*filter(None, relations)], valid_at, known_at)
        found += (fact for fact in derived if fact.id > last_derived)
    items = describe_facts(found[: paging.limit])
    return {"items": items, "next": items[-1]["id"] if len(found) > paging.limit else None, "truncated": truncated}


def _members_of(entity: Entity) -> list[int]:
    """One that is merged with nothing costs no query."""
    return Clusters([entity.id]).members(entity.id) if entity.head_id else [entity.id]


def _meanings(setup: Setup, name: str, known_at: datetime | None) -> list[int]:
    if not (predicate := setup.predicate(name)):
        return []
    return [predicate.id, *(absorbed_by(setup).get(predicate.id, ()) if known_at else ())]


def number_in(text: str) -> int:
    """Zero, which is no row's id, for text that is not a number."""
    return int(text) if is_number(text) else 0


def find_facts(
    caller: Caller, ids: Sequence[str], load: Callable[[Collection[int]], dict[int, AnyFact]], clusters: Clusters
) -> list[AnyFact | Derived | None]:
    """For each id its fact, if `load` gives it or its premises."""
    numbers = {*map(number_in, ids), *(step[0] for one in ids for step in steps_in(one))}
    facts = load([number for number in numbers if caller.owns_id(number)])
    clusters.load(entities_in(facts.values()))
    return [facts.get(number_in(one)) or proven(caller.setup, clusters, one, facts) for one in ids]


def fact_in_full(caller: Caller, fact_id: str, known_at: datetime | None = None) -> FactInFull:
    """A derived fact's evidence is that of its premises."""
    clusters = Clusters()
    [fact] = find_facts(caller, [fact_id], partial(numbered, known_at=known_at), clusters)
    if fact is None:
        raise NotFound(_("There is no such fact."))
    stored = stored_behind([fact])
    evidence = [piece for pieces in evidence_for(caller, clusters, stored).values() for piece in pieces]
    [described] = describe_facts([fact], clusters)
    return {**described, "evidence": evidence[:MAX_EVIDENCE], "one_token": through_one_token(clusters, stored)}
