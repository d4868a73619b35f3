"""Stored and derived facts, as every reader is given them."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NotRequired

from typing_extensions import TypedDict

from graph import rows
from graph.clusters import Clusters
from graph.derived import Derived
from graph.facts import AnyFact, entities_in
from graph.models import Entity, Mention, Predicate
from graph.text import fold
from graph.values import served


class Named(TypedDict):
    id: str
    name: str


class EntityOut(Named):
    type: str | None
    names: list[str]


class FactOut(TypedDict):
    id: str
    subject: Named
    predicate: str
    value: str | bool | int | float | Named
    valid_from: datetime
    valid_to: datetime | None
    rule: str
    contested: bool
    derived: bool
    entry: str | None
    proof: NotRequired[list["FactOut"]]


def named(entity: Entity) -> Named:
    return {"id": str(entity.id), "name": entity.name}


def stored_behind(facts: Iterable[AnyFact | Derived]) -> list[AnyFact]:
    """Each stored fact itself, and each derived one's premises."""
    return [stored for fact in facts for stored in (fact.premises if isinstance(fact, Derived) else [fact])]


def describe_facts(facts: Sequence[AnyFact | Derived], clusters: Clusters | None = None) -> list[FactOut]:
    """Entities go by the heads of their clusters."""
    stored, clusters = stored_behind(facts), clusters or Clusters()
    clusters.load(entities_in(stored))
    predicates = {p.id: p.name for p in rows.select(Predicate, "id", (fact.predicate_id for fact in stored))}

    def describe(fact: AnyFact) -> FactOut:
        return {
            "id": str(fact.fact_id),
            "subject": named(clusters.head(fact.subject_id)),
            "predicate": predicates[fact.predicate_id],
            "value": named(clusters.head(fact.object_id)) if fact.object_id else served(fact),
            "valid_from": fact.valid_from,
            "valid_to": fact.valid_to,
            "rule": fact.rule,
            "contested": fact.contested,
            "derived": False,
            "entry": str(fact.entry_id),
        }

    return [
        _derived(clusters, fact, [*map(describe, fact.premises)]) if isinstance(fact, Derived) else describe(fact)
        for fact in facts
    ]


def _derived(clusters: Clusters, fact: Derived, proof: list[FactOut]) -> FactOut:
    return {
        "id": fact.id,
        "subject": named(clusters.head(fact.proof[0].near)),
        "predicate": fact.predicate,
        "value": named(clusters.head(fact.proof[-1].far)),
        "valid_from": fact.valid_from,
        "valid_to": fact.valid_to,
        "rule": "transitive" if len(proof) > 1 else "inverse",
        "contested": fact.contested,
        "derived": True,
        "entry": None,
        "proof": proof,
    }


def describe_entities(entities: Sequence[Entity]) -> list[EntityOut]:
    clusters = Clusters(entity.id for entity in entities)
    heads = [clusters.head(entity.id) for entity in entities]
    names = {head.id: {fold(head.name): head.name} for head in heads}
    for mention in sorted(rows.select(Mention, "entity_id", clusters.entities), key=lambda mention: mention.id):
        names[clusters.root(mention.entity_id)].setdefault(fold(mention.name), mention.name)
    return [
        {**named(head), "type": clusters.type_of(head.id) or None, "names": [*names[head.id].values()]}
        for head in heads
    ]
