"""Finds the entities that facts link to this one."""

from collections.abc import Iterable
from dataclasses import dataclass

from graph.clusters import show_heads
from graph.models import Claim, Entity, Fact, FormerFact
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


def neighbours_of(view: Viewpoint) -> Neighbours:
    # Facts have no index on their value, so claims lead to those that name the entity.
    claims = Claim.objects.filter(object__in=view.members)
    if view.predicate:
        claims = claims.filter(predicate=view.predicate)
    if not view.known_at:
        claims = claims.exclude(fact_id=None)
    subjects = list(claims.values_list("subject_id", flat=True)[:LINKS_READ])
    incoming = [f for t in view.facts_of(set(subjects)) for f in t.filter(object__in=view.members)[:LINKS_READ]]
    outgoing = [f for t in view.facts_of(view.members) for f in t.exclude(object=None)[:LINKS_READ]]
    show_heads([*incoming, *outgoing])
    naming = _grouped((fact.subject, fact) for fact in incoming)
    named = _grouped((fact.object, fact) for fact in outgoing)
    has_more = max(len(naming), len(named)) > NEIGHBOURS_EACH_WAY or max(len(subjects), len(outgoing)) >= LINKS_READ
    return Neighbours(naming[:NEIGHBOURS_EACH_WAY], named[:NEIGHBOURS_EACH_WAY], has_more)


def _grouped(links: Iterable[tuple[Entity, Fact | FormerFact]]) -> list[Neighbour]:
    """Those with the most recent facts come first."""
    predicates: dict[Entity, set[str]] = {}
    for entity, fact in sorted(links, key=lambda link: (link[1].valid_from, link[1].fact_id), reverse=True):
        predicates.setdefault(entity, set()).add(fact.predicate.label)
    return [Neighbour(entity, sorted(labels)) for entity, labels in predicates.items()]
