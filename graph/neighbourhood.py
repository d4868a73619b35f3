"""The facts that link an entity to others, in both directions, a level at a time."""

from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Q
from django.utils import timezone

from graph.access import Caller
from graph.clusters import Clusters
from graph.facts import AnyFact, believed, holding_at
from graph.models import Entity, Predicate
from graph.visibility import find

MAX_DEPTH, MAX_FACTS = 3, 1000


@dataclass(slots=True)
class Neighbourhood:
    """Clusters' heads with their distances, nearest first, and the facts between them."""

    entities: dict[Entity, int]
    facts: list[AnyFact] = field(default_factory=list)
    truncated: bool = False


def neighbourhood(
    caller: Caller,
    entity_id: int,
    *,
    depth: int = 1,
    limit: int = MAX_FACTS,
    predicate: Predicate | None = None,
    valid_at: datetime | None = None,
    known_at: datetime | None = None,
) -> Neighbourhood:
    """Stops at `limit` facts, and is then `truncated`. Clusters are as they stand now, whatever `known_at` is."""
    clusters = Clusters([find(caller, Entity.objects.all(), entity_id).id])
    found = Neighbourhood({clusters.head(entity_id): 0})
    frontier, seen = clusters.members(entity_id), set[int]()
    wanted = holding_at(valid_at or timezone.now()) & (Q(predicate=predicate) if predicate else Q())
    for distance in range(1, min(depth, MAX_DEPTH) + 1):
        # Those already seen come back from their other end, and they number no more than the limit.
        links = _links(frontier, limit + 1, wanted, known_at)
        # An entity's own values come first, so that the many that name it do not crowd them out.
        near = set(frontier)
        fresh = sorted(links.keys() - seen, key=lambda number: (links[number].subject_id not in near, number))
        found.truncated = len(seen) + len(fresh) > limit
        facts = [links[number] for number in fresh[: limit - len(seen)]]
        seen.update(fact.fact_id for fact in facts)
        found.facts += facts
        ends = [end for fact in facts for end in (fact.subject_id, fact.object_id) if end]
        clusters.load(ends)
        reached = dict.fromkeys((head for head in map(clusters.head, ends) if head not in found.entities), distance)
        found.entities |= reached
        frontier = [member for head in reached for member in clusters.members(head.id)]
        if found.truncated or not frontier:
            break
    return found


def _links(members: list[int], most: int, wanted: Q, known_at: datetime | None) -> dict[int, AnyFact]:
    return {
        fact.fact_id: fact
        for table in believed(known_at)
        for end in ("subject_id", "object_id")
        # In its index's order, so that the database stops early at an entity with very many links.
        for fact in table.filter(wanted, object__isnull=False, **{f"{end}__in": members}).order_by(end)[:most]
    }
