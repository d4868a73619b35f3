"""The impact gate: holds a merge for a person, whatever the confidence, for what it would do."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils.text import Truncator

from governance.governor.holds import Hold, departures_of, derivations_on
from governance.routing.terms import NEVER
from graph import rows
from graph.clusters import Clusters
from graph.models import Fact
from graph.phrases import Phrase, phrase
from graph.setup import Setup

__all__ = ["Hold", "Impact", "contradiction_between", "holdings_of"]


@dataclass(frozen=True, slots=True)
class Held:
    """A fact of one side, on a single-valued predicate."""

    key: str
    value: str
    start: datetime
    end: datetime


@dataclass(frozen=True, slots=True)
class Contradiction:
    predicate: str
    left: str
    right: str


Holdings = Mapping[str, Sequence[Held]]


def contradiction_between(left: Holdings, right: Holdings) -> Contradiction | None:
    for predicate in sorted(left.keys() & right.keys()):
        timeline = [(held, side) for side, own in enumerate((left, right)) for held in own[predicate]]
        latest: dict[int, Held] = {}
        for held, side in sorted(timeline, key=lambda item: item[0].start):
            latest[side], other = held, latest.get(1 - side)
            if other and held.start < other.end and held.key != other.key:
                return Contradiction(predicate, latest[0].value, latest[1].value)
    return None


def holdings_of(setup: Setup, clusters: Clusters, ids: Iterable[int]) -> dict[int, Holdings]:
    """By the id of each cluster's head."""
    heads = {clusters.root(entity_id) for entity_id in ids}
    single = {predicate.id: predicate.name for predicate in setup.predicates.values() if predicate.many is False}
    members = [member for head in heads for member in clusters.members(head)] if single else []
    # The sum keeps the planner from probing once for each predicate.
    condition = f"t.predicate_id + 0 IN ({', '.join(map(str, single))})"
    facts = rows.select(
        Fact,
        "subject_id",
        members,
        only="subject_id predicate_id value value_key object_id valid_from valid_to",
        condition=condition,
    )
    clusters.load(fact.object_id for fact in facts if fact.object_id)
    holdings: dict[int, dict[str, list[Held]]] = {head: defaultdict(list) for head in heads}
    for fact in facts:
        value = clusters.head(fact.object_id).name if fact.object_id else fact.value
        held = Held(fact.value_key, value, fact.valid_from, fact.valid_to or NEVER)
        holdings[clusters.root(fact.subject_id)][single[fact.predicate_id]].append(held)
    return dict(holdings)


class Impact:
    """What merging any two of these entities would do."""

    def __init__(self, setup: Setup, clusters: Clusters, ids: Iterable[int]) -> None:
        ids = list(ids)
        self._clusters, self._holdings = clusters, holdings_of(setup, clusters, ids)
        self._holds = [derivations_on(setup, clusters, ids), *departures_of(setup, clusters, ids)]

    def of_merging(self, left: int, right: int) -> Hold | None:
        heads = [self._clusters.root(side) for side in (left, right)]
        if found := contradiction_between(*(self._holdings[head] for head in heads)):
            return Hold("contradiction", _two_values(found))
        return next((holds[head] for holds in self._holds for head in heads if head in holds), None)


def _two_values(found: Contradiction) -> Phrase:
    left, right = Truncator(found.left).chars(80), Truncator(found.right).chars(80)
    words = {"predicate": found.predicate.replace("_", " "), "left": left, "right": right}
    if found.left == found.right:
        return phrase(
            "Merging would give one entity two values of %(predicate)s at once: two entities named “%(left)s”.", **words
        )
    return phrase(
        "Merging would give one entity two values of %(predicate)s at once: “%(left)s” and “%(right)s”.", **words
    )
