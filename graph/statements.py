"""Follows what a fact says rather than its id, which a merge or its undo may hand to a twin."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from graph import rows
from graph.clusters import Clusters
from graph.models import Belief
from graph.models.observations import Statement
from graph.setup import Setup

# The head of a subject's cluster, a predicate, and the key of a value or the head of its cluster.
Gist = tuple[int, int, str | int]
_F = TypeVar("_F", bound=Belief)


def gist_of(setup: Setup, clusters: Clusters, statement: Statement) -> Gist:
    """A predicate that an alias has absorbed counts as its heir."""
    predicate = setup.predicates.get(statement.predicate_id)
    heir = setup.predicate(predicate.name) if predicate else None
    value = clusters.root(statement.object_id) if statement.object_id else statement.value_key
    return clusters.root(statement.subject_id), heir.id if heir else statement.predicate_id, value


@lru_cache(maxsize=256)
def absorbed_by(setup: Setup) -> dict[int, list[int]]:
    """By each heir's id, the predicates that its aliases have absorbed. Former facts still bear them."""
    absorbed: dict[int, list[int]] = {}
    for predicate in setup.predicates.values():
        if (heir := setup.predicate(predicate.name)) and heir.id != predicate.id:
            absorbed.setdefault(heir.id, []).append(predicate.id)
    return absorbed


def saying(model: type[_F], setup: Setup, clusters: Clusters, gists: Iterable[Gist]) -> dict[Gist, list[_F]]:
    """The facts, or the former facts, that say each of these at any time."""
    keys = [
        (member, predicate_id, value)
        for head, own, value in gists
        for member in clusters.members(head)
        for predicate_id in (own, *absorbed_by(setup).get(own, ()))
    ]
    of_entities = ((m, p, other) for m, p, value in keys if isinstance(value, int) for other in clusters.members(value))
    found = defaultdict(list)
    for fact in (
        *rows.select(model, "subject_id predicate_id value_key", (key for key in keys if isinstance(key[2], str))),
        *rows.select(model, "subject_id predicate_id object_id", of_entities),
    ):
        found[gist_of(setup, clusters, fact)].append(fact)
    return found
