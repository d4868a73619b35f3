"""What rests on an entity, or has left the graph about it, so that undoing its merge could not take the merge back."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain

from django.utils import timezone

from graph import rows
from graph.clusters import Clusters
from graph.derived import links_from
from graph.models import Departure, Naming
from graph.phrases import Phrase, phrase
from graph.relations import Relation, relations_of
from graph.setup import Setup

DERIVATION = "derivation"
# Each is the head of a cluster, and related to the next.
_Chain = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class Hold:
    by: str
    consequence: Phrase


def derivations_on(setup: Setup, clusters: Clusters, ids: Collection[int]) -> dict[int, Hold]:
    """By head. An entity in a longer proof is also in one of two premises, so those are enough."""
    heads, holds = {clusters.root(entity_id) for entity_id in ids}, {}
    for relation in (one for one in relations_of(setup).values() if one.transitive and one.forward):
        for head, stops in _chains(clusters, heads, relation):
            first, middle, last = (clusters.entities[stop].name for stop in stops)
            consequence = phrase(
                "Merging would change a derived fact that rests on “%(side)s”:"
                " “%(first)s” %(predicate)s “%(last)s”, by way of “%(middle)s”.",
                side=clusters.entities[head].name,
                predicate=relation.name.replace("_", " "),
                first=first,
                middle=middle,
                last=last,
            )
            holds[head] = Hold(DERIVATION, consequence)
    return holds


def _chains(clusters: Clusters, heads: set[int], relation: Relation) -> Iterator[tuple[int, _Chain]]:
    """For each head, one chain in which it is first, in the middle or last."""
    above, below = (_two_steps(clusters, heads, direction) for direction in (relation, relation.turned()))
    for head in heads:
        chains = chain(
            ((head, middle, last) for middle in above[head] for last in above[middle]),
            ((first, head, last) for first in below[head] for last in above[head]),
            ((first, middle, head) for middle in below[head] for first in below[middle]),
        )
        if found := next((stops for stops in chains if len(set(stops)) == len(stops)), None):
            yield head, found


def _two_steps(clusters: Clusters, heads: set[int], relation: Relation) -> dict[int, list[int]]:
    now, reached = timezone.now(), defaultdict(list)
    first = links_from(clusters, heads, relation, now)
    for link in first + links_from(clusters, {clusters.root(link.far) for link in first} - heads, relation, now):
        reached[clusters.root(link.near)].append(clusters.root(link.far))
    return reached


def departures_of(setup: Setup, clusters: Clusters, ids: Collection[int]) -> list[dict[int, Hold]]:
    """By head, the latest answer that cited it, and then the latest export that named it."""
    keys = ((m, kind) for entity_id in ids for m in clusters.members(entity_id) for kind in Departure.Kind.values)
    namings = rows.select(Naming, "entity_id kind", keys, first="ORDER BY t.departure_id DESC LIMIT 1")
    departures = {
        d.id: d for d in rows.select(Departure, "id", (n.departure_id for n in namings), only="id kind by at")
    }
    holds: dict[str, dict[int, Hold]] = {kind: {} for kind in Departure.Kind.values}
    for naming in sorted(namings, key=lambda naming: naming.departure_id):
        head, departure = clusters.head(naming.entity_id), departures[naming.departure_id]
        holds[naming.kind][head.id] = Hold(naming.kind, _left_with(setup, departure, head.name))
    return list(holds.values())


def _left_with(setup: Setup, departure: Departure, name: str) -> Phrase:
    """It never quotes an answer, whose text may have to be erased."""
    words = {"name": name, "by": departure.by, "day": departure.at.astimezone(setup.zone).date(), "id": departure.id}
    if departure.kind == Departure.Kind.ANSWER:
        return phrase(
            "On %(day)s, %(by)s gave an answer (id %(id)s) from facts about “%(name)s”."
            " Merging would change whom that answer is about, and undo could not take it back.",
            **words,
        )
    return phrase(
        "On %(day)s, %(by)s took an export (id %(id)s) of “%(name)s”."
        " Merging would change whom that export is about, and undo could not take it back.",
        **words,
    )
