"""Which entities are worth comparing."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from governance.identity.names import Shape, shape
from governance.identity.terms import Profile, Schema
from graph.text import digest, fold

HOLDERS_PER_KEY = 25


@dataclass(frozen=True, slots=True)
class Keys:
    stored: frozenset[str]
    sought: frozenset[str]


def keys_of(profile: Profile, schema: Schema) -> Keys:
    keys = {digest(fold(part)) for name in profile.names for part in (name, *name.split()[:1])}
    keys |= {digest(p, fold(value)) for p in schema.identifying for value in profile.facts.get(p, ())}
    return Keys(frozenset(keys), frozenset(keys))


def shortlist(keys: Keys, holders: Mapping[str, Sequence[int]]) -> list[int]:
    return [id_ for id_, _ in Counter(id_ for key in keys.sought for id_ in holders.get(key, ())).most_common(20)]


def looks_alike(one: Profile, other: Profile, schema: Schema) -> bool:
    if any(set(one.facts.get(p, ())) & set(other.facts.get(p, ())) for p in schema.identifying):
        return True
    return shape(one.names[0], other.names[0]) not in (Shape.NUMBER, Shape.UNLIKE, Shape.INCOMPARABLE)
