"""Sorts an entity's neighbours into those that name it and those that it names."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import prefetch_related_objects

from graph.access import Caller
from graph.clusters import show_heads
from graph.facts import AnyFact
from graph.models import Entity
from graph.neighbourhood import neighbourhood
from review.viewpoint import Viewpoint

NEIGHBOURS_EACH_WAY, LINKS_READ = 8, 200


@dataclass(slots=True)
class Neighbour:
    entity: Entity
    predicates: list[str]


@dataclass(slots=True)
class Neighbours:
    # Those that have it as a value, and those that are its values.
    naming: list[Neighbour]
    named: list[Neighbour]
    has_more: bool


def neighbours_of(caller: Caller, view: Viewpoint) -> Neighbours:
    found = neighbourhood(
        caller,
        view.entity_id,
        limit=LINKS_READ,
        predicate=view.predicate,
        valid_at=view.valid_at,
        known_at=view.known_at,
    )
    show_heads(found.facts)
    prefetch_related_objects(found.facts, "predicate")
    head = view.clusters.head(view.entity_id)
    naming = _grouped((fact.subject, fact) for fact in found.facts if fact.object == head)
    named = _grouped((fact.object, fact) for fact in found.facts if fact.object and fact.subject == head)
    has_more = found.truncated or max(len(naming), len(named)) > NEIGHBOURS_EACH_WAY
    return Neighbours(naming[:NEIGHBOURS_EACH_WAY], named[:NEIGHBOURS_EACH_WAY], has_more)


def _grouped(links: Iterable[tuple[Entity, AnyFact]]) -> list[Neighbour]:
    """Those with the most recent facts come first."""
    predicates: dict[Entity, set[str]] = {}
    for entity, fact in sorted(links, key=lambda link: (link[1].valid_from, link[1].fact_id), reverse=True):
        predicates.setdefault(entity, set()).add(fact.predicate.label)
    return [Neighbour(entity, sorted(labels)) for entity, labels in predicates.items()]
