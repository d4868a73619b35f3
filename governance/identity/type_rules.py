"""What the types of two profiles allow, taken over every type of each side."""

from functools import lru_cache
from typing import NamedTuple

from governance.identity.terms import Profile
from governance.identity.verdict import quoted
from graph.entity_types import PERSON, compatible, family_of
from graph.phrases import phrase


class TypeClash(NamedTuple):
    wording: str
    forbids_merge: bool  # two of the types are of different families, or just one is a person's
    tells_apart: bool  # all are of different families. An "engineer" is of none, and may well be the person.


def type_clash(left: Profile, right: Profile) -> TypeClash | None:
    return _clash((left.type, *left.other_types), (right.type, *right.other_types))


def types_conflict(left: Profile, right: Profile) -> bool:
    clash = type_clash(left, right)
    return bool(clash and clash.forbids_merge)


@lru_cache(maxsize=1024)
def _clash(ones: tuple[str, ...], others: tuple[str, ...]) -> TypeClash | None:
    pairs = [(one, other) for one in ones if one for other in others if other]
    clashing = [pair for pair in pairs if not compatible(*pair)]
    if not clashing:
        return None
    forbidding = [pair for pair in clashing if _of_two_families(*pair) or PERSON in map(family_of, pair)]
    one, other = (forbidding or clashing)[0]
    wording = phrase("one is of type %(one)s and the other of type %(other)s", one=quoted(one), other=quoted(other))
    return TypeClash(wording, bool(forbidding), all(_of_two_families(*pair) for pair in pairs))


def _of_two_families(one: str, other: str) -> bool:
    return len({family_of(one), family_of(other)} - {""}) == 2
