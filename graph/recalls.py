"""Tells recalls. They hold ids, so values and names are looked up here, and what holds is what holds as one reads."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Literal

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from typing_extensions import TypedDict

from graph import rows
from graph.access import Caller
from graph.api.paging import Paging, rows_after
from graph.clusters import Clusters
from graph.departures import received_by
from graph.describing import FactOut, Named, describe_facts, named
from graph.facts import AnyFact, entities_in, facts_at, holds
from graph.models import Departure, Fact, FormerFact, Recall
from graph.models.scoped import id_range
from graph.setup import Setup
from graph.statements import gist_of, saying

_FACTS_IN_AN_EXPLANATION = 3


class Fallen(TypedDict):
    change: Literal["withdrawn", "redated"]
    was: FactOut
    now: list[FactOut]


class Parting(TypedDict):
    left: Named
    right: Named
    merged_again: bool


class RecallOut(TypedDict):
    id: str
    at: datetime
    answer: str | None
    export: str | None
    by: str
    explanation: str
    fallen: int
    facts: list[Fallen]
    merges: list[Parting]


class RecallPage(TypedDict):
    items: list[RecallOut]
    next: str | None
    cursor: str


def recalls_seen_by(caller: Caller) -> QuerySet[Recall]:
    """Order them by `number`. A draft has none, and is not among them."""
    return received_by(caller, Recall.objects.filter(number__range=id_range(caller.setup.id)))


def page_of_recalls(caller: Caller, paging: Paging) -> RecallPage:
    """Oldest first. `cursor` is where to poll from, even after the last page."""
    found = rows_after(recalls_seen_by(caller), paging, ["number"])
    shown = found[: paging.limit]
    cursor = str(shown[-1].number) if shown else paging.cursor or "0"
    more = len(found) > paging.limit
    return {"items": describe_recalls(caller.setup, shown), "next": cursor if more else None, "cursor": cursor}


def describe_recalls(setup: Setup, recalls: Sequence[Recall]) -> list[RecallOut]:
    departures = {d.id: d for d in rows.select(Departure, "id", (r.departure_id for r in recalls), only="id kind by")}
    former = rows.select(FormerFact, "id", (former_id for recall in recalls for former_id, _gone in recall.facts))
    clusters = Clusters([*entities_in(former), *(side for r in recalls for sides in r.partings for side in sides)])
    holding = _holding_now(setup, clusters, former)
    facts: list[AnyFact] = [*former, *{fact.id: fact for own in holding.values() for fact in own}.values()]
    told = {fact.id: one for fact, one in zip(facts, describe_facts(facts, clusters), strict=True)}

    def describe(recall: Recall) -> RecallOut:
        departure = departures[recall.departure_id]
        fallen = [
            Fallen(change="withdrawn" if gone else "redated", was=told[one], now=[told[f.id] for f in holding[one]])
            for one, gone in recall.facts
            if one in told
        ]
        merges = [
            Parting(
                left=named(clusters.entities[left]),
                right=named(clusters.entities[right]),
                merged_again=clusters.root(left) == clusters.root(right),
            )
            for left, right in recall.partings
        ]
        return {
            "id": str(recall.id),
            "at": recall.at,
            "answer": str(departure.id) if departure.kind == Departure.Kind.ANSWER else None,
            "export": str(departure.id) if departure.kind == Departure.Kind.EXPORT else None,
            "by": departure.by,
            "explanation": " ".join(_sentences(merges, fallen[:_FACTS_IN_AN_EXPLANATION], recall.fallen)),
            "fallen": recall.fallen,
            "facts": fallen,
            "merges": merges,
        }

    return [describe(recall) for recall in recalls]


def _holding_now(setup: Setup, clusters: Clusters, former: list[FormerFact]) -> dict[int, list[Fact]]:
    """For each, its slot's value. Where a predicate has many, only the same value stands in its place."""
    now, gists = timezone.now(), {fact.id: gist_of(setup, clusters, fact) for fact in former}
    slots = {former_id: (head, predicate_id) for former_id, (head, predicate_id, _value) in gists.items()}
    one_valued = {predicate.id for predicate in setup.predicates.values() if predicate.many is False}
    single = {(head, predicate_id) for head, predicate_id in slots.values() if predicate_id in one_valued}
    in_slot = defaultdict(list)
    if members := {member for head, _predicate in single for member in clusters.members(head)}:
        [standing] = facts_at(setup.id, members=members, valid_at=now)
        for fact in standing.filter(predicate_id__in={predicate_id for _head, predicate_id in single}):
            in_slot[clusters.root(fact.subject_id), fact.predicate_id].append(fact)
    same = saying(Fact, setup, clusters, (gist for former_id, gist in gists.items() if slots[former_id] not in single))
    return {
        former_id: in_slot[slots[former_id]] or [fact for fact in same[gist] if holds(fact, now)]
        for former_id, gist in gists.items()
    }


def _value(fact: FactOut) -> str:
    value = fact["value"]
    text = value["name"] if isinstance(value, dict) else str(value).lower() if isinstance(value, bool) else str(value)
    return Truncator(text).chars(120)


def _sentences(merges: list[Parting], fallen: list[Fallen], total: int) -> Iterator[str]:
    for merge in merges:
        names = {"left": merge["left"]["name"], "right": merge["right"]["name"]}
        if merge["merged_again"]:
            yield _("The merge of “%(left)s” and “%(right)s” was undone, but they are one entity again now.") % names
        else:
            yield _("The merge of “%(left)s” and “%(right)s” was undone, and they are two entities now.") % names
    for one in fallen:
        was = one["was"]
        words = {"value": _value(was), "predicate": was["predicate"].replace("_", " "), "name": was["subject"]["name"]}
        if one["change"] == "withdrawn":
            yield _("The fact “%(name)s, %(predicate)s: %(value)s” was withdrawn.") % words
        else:
            yield _("The fact “%(name)s, %(predicate)s: %(value)s” did not hold at that time.") % words
        if not one["now"]:
            yield _("Nothing holds in its place.")
        elif one["now"][0]["value"] == was["value"]:
            yield _("It has since become a fact again.")
        else:
            yield _("Now it is “%(value)s”.") % {"value": _value(one["now"][0])}
    if (more := total - len(fallen)) > 0:
        rest = ngettext("%(count)s more of its facts has fallen.", "%(count)s more of its facts have fallen.", more)
        yield rest % {"count": more}
