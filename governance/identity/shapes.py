"""How two profiles' names and types relate, taken over every name of each side."""

from functools import lru_cache
from typing import NamedTuple

from governance.identity.names import Difference, Shape, difference
from governance.identity.terms import Profile
from graph.entity_types import family_of

ONE_NAME = frozenset({Shape.IDENTICAL, Shape.SAME_FORM})
# One name may stand for the other, but could as well stand for a namesake.
MAY_STAND_FOR = ONE_NAME | {Shape.PARTIAL, Shape.TRANSLITERATION}
PLAINLY_DIFFERENT = frozenset({Shape.NUMBER, Shape.PHRASE, Shape.LIST})
NEVER_MERGED = PLAINLY_DIFFERENT | {Shape.QUALIFIED}
_CLOSEST_FIRST = (
    *(Shape.IDENTICAL, Shape.SAME_FORM, Shape.TRANSLITERATION, Shape.PARTIAL),
    *(Shape.NUMBER, Shape.PHRASE, Shape.LIST, Shape.QUALIFIED),
    *(Shape.OTHER, Shape.INCOMPARABLE, Shape.UNLIKE),
)


class NamePair(NamedTuple):
    shape: Shape
    one: str
    other: str


class Naming(NamedTuple):
    closest: NamePair
    obstacle: NamePair | None  # two of the names that are never merged automatically
    family: str


def naming_of(left: Profile, right: Profile) -> Naming:
    family = family_of(left.type) or family_of(right.type)
    return _naming(left.names or ("",), right.names or ("",), family)


@lru_cache(maxsize=8192)
def _naming(ones: tuple[str, ...], others: tuple[str, ...], family: str) -> Naming:
    found = [(difference(one, other, family=family), one, other) for one in ones for other in others]
    found.sort(key=lambda each: _CLOSEST_FIRST.index(each[0].shape))
    pairs = [(kind, NamePair(kind.shape, one, other)) for kind, one, other in found]
    # A group often goes by its company's name, so that difference bars a merge and is no evidence against one.
    obstacles = (pair for kind, pair in pairs if kind.shape in NEVER_MERGED or kind is Difference.GROUP_OR_BRANCH)
    return Naming(pairs[0][1], next(obstacles, None), family)
