"""Gathers what the pages show of answers, exports and recalls, in a fixed number of queries."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from django.db.models import QuerySet

from graph import rows
from graph.access import Caller
from graph.asking import find_facts
from graph.clusters import Clusters
from graph.describing import FactOut, describe_facts, stored_behind
from graph.facts import last_believed
from graph.models import Departure, Entity, Fact, FormerFact, Recall
from graph.recalls import RecallOut, describe_recalls, recalls_seen_by
from graph.statements import gist_of, saying


@dataclass(slots=True)
class Cited:
    # None for a derived fact that its premises no longer prove.
    fact: FactOut | None
    withdrawn: bool


@dataclass(slots=True)
class ShownDeparture:
    departure: Departure
    recalled: bool
    # An answer's facts or an export's entities, and how many of them are not listed.
    named: Sequence[Cited | Entity]
    left_out: int


@dataclass(slots=True)
class ShownRecall:
    recall: RecallOut
    departure: Departure

    @property
    def left_out(self) -> int:
        return self.recall["fallen"] - len(self.recall["facts"])


def recalls_of(caller: Caller, departures: Sequence[Departure]) -> QuerySet[Recall]:
    """A recall is numbered after what it recalls, so the older ones need not be read."""
    ids = [departure.id for departure in departures]
    return recalls_seen_by(caller).filter(departure__in=ids, number__gt=min(ids, default=0))


def show_recalls(caller: Caller, recalls: Sequence[Recall]) -> list[ShownRecall]:
    departures = {one.id: one for one in rows.select(Departure, "id", (recall.departure_id for recall in recalls))}
    told = describe_recalls(caller.setup, recalls)
    return [ShownRecall(one, departures[recall.departure_id]) for recall, one in zip(recalls, told, strict=True)]


def show_departures(
    caller: Caller, kind: str, departures: Sequence[Departure], most: int | None = None
) -> list[ShownDeparture]:
    recalled = set(recalls_of(caller, departures).values_list("departure_id", flat=True))
    ids = [one for departure in departures for one in departure.asked[:most]]
    named = iter(_cited(caller, ids) if kind == Departure.Kind.ANSWER else _entities(ids))
    shown = []
    for departure in departures:
        own = list(islice(named, len(departure.asked[:most])))
        shown.append(ShownDeparture(departure, departure.id in recalled, own, len(departure.asked) - len(own)))
    return shown


def _entities(ids: list[str]) -> Sequence[Cited | Entity]:
    clusters = Clusters(map(int, ids))
    return [clusters.entities[int(one)] for one in ids]


def _cited(caller: Caller, ids: list[str]) -> Sequence[Cited | Entity]:
    clusters = Clusters()
    facts = find_facts(caller, ids, last_believed, clusters)
    known = [fact for fact in facts if fact]
    gists = {f.fact_id: gist_of(caller.setup, clusters, f) for f in stored_behind(known) if isinstance(f, FormerFact)}
    # A merge may have joined it with an equal fact, which stands in its place.
    twins = saying(Fact, caller.setup, clusters, gists.values())
    gone = {number for number, gist in gists.items() if not twins[gist]}
    told = iter(describe_facts(known, clusters))
    return [
        Cited(next(told), any(one.fact_id in gone for one in stored_behind([fact]))) if fact else Cited(None, True)
        for fact in facts
    ]
