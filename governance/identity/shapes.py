"""How two profiles' names and types relate, taken over every name of each side."""

from functools import lru_cache
from typing import NamedTuple

from governance.identity.names import Shape, shape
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
    type_conflict: bool


def naming_of(left: Profile, right: Profile) -> Naming:
    return _naming(left.names or ("",), right.names or ("",), family_of(left.type), family_of(right.type))


@lru_cache(maxsize=8192)
def _naming(ones: tuple[str, ...], others: tuple[str, ...], one_family: str, other_family: str) -> Naming:
    family = one_family or other_family
    pairs = sorted(
        (NamePair(shape(one, other, family=family), one, other) for one in ones for other in others),
        key=lambda pair: _CLOSEST_FIRST.index(pair.shape),
    )
    obstacle = next((pair for pair in pairs if pair.shape in NEVER_MERGED), None)
    return Naming(pairs[0], obstacle, family, bool(other_family) and family != other_family)
