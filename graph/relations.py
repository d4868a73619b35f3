"""What `transitive` and `inverse` make of a base's predicates."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext as _

from graph.errors import Clash, Invalid
from graph.models import Predicate, ValueKind
from graph.setup import Setup
from graph.text import fold_identifier


@dataclass(frozen=True, slots=True)
class Relation:
    """It holds by the facts of one predicate, and by those of its inverse read from value to subject."""

    name: str
    forward: int | None
    backward: int | None
    transitive: bool

    def turned(self) -> "Relation":
        return Relation(self.name, self.backward, self.forward, self.transitive)


@lru_cache(maxsize=256)
def relations_of(setup: Setup) -> dict[str, Relation]:
    """Those that can have derived facts, by folded name."""
    relations: dict[str, Relation] = {}
    for predicate in setup.predicates.values():
        if predicate.value != ValueKind.ENTITY or not (predicate.transitive or predicate.inverse):
            continue
        other = setup.predicate(predicate.inverse)
        other_id, transitive = other.id if other else None, predicate.transitive or bool(other and other.transitive)
        own = Relation(predicate.name, predicate.id, other_id, transitive)
        if predicate.inverse:
            inverse = Relation(other.name if other else predicate.inverse, other_id, predicate.id, transitive)
            relations |= {fold_identifier(one.name): one for one in (own, inverse)}
        else:
            relations.setdefault(fold_identifier(own.name), own)
    return {name: one for name, one in relations.items() if one.transitive or one.backward}


def relation_named(setup: Setup, name: str) -> Relation | None:
    predicate = setup.predicate(name)
    return relations_of(setup).get(fold_identifier(predicate.name if predicate else name))


def is_transitive(setup: Setup, predicate_id: int) -> bool:
    relation = relation_named(setup, setup.predicates[predicate_id].name)
    return bool(relation and relation.transitive)


def check_relations(predicates: Iterable[Predicate]) -> None:
    """Only entities can be followed, and a name has one inverse."""
    predicates = list(predicates)
    meanings = {fold_identifier(p.name): p for p in predicates}
    meanings |= {fold_identifier(alias): p for p in predicates for alias in p.aliases}
    inverses: dict[str, str] = {}
    for predicate in (p for p in predicates if p.transitive or p.inverse):
        other = meanings.get(fold_identifier(predicate.inverse))
        declared = [predicate, other] if other and other.value else [predicate]
        for one in declared:
            if one.value != ValueKind.ENTITY:
                message = _("“%(name)s” needs entity values to be transitive, or to have or be an inverse.")
                raise Invalid(message % {"name": one.name}, "predicates.value")
        if not predicate.inverse:
            continue
        pair = [predicate.name, other.name if other else predicate.inverse]
        for name, inverse in (pair, pair[::-1]):
            if (earlier := inverses.setdefault(fold_identifier(name), inverse)) != inverse:
                message = _("“%(name)s” would be the inverse of both “%(one)s” and “%(other)s”.")
                raise Clash(message % {"name": name, "one": earlier, "other": inverse}, "predicates.inverse")
