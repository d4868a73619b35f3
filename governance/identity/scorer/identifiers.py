"""What the values of identifying predicates say of a pair."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from governance.identity.names import Difference, difference
from governance.identity.placeholders import is_placeholder
from governance.identity.scorer.explaining import same_value, spoken
from governance.identity.scorer.reading import MAX_VALUES, read_text
from governance.identity.shapes import MAY_STAND_FOR
from governance.identity.specific_values import plain_identifier
from governance.identity.terms import Profile, Schema
from governance.identity.verdict import quoted
from graph.entity_types import family_of

# A value that more differently named entities hold is some source's own placeholder.
_MAX_IDENTIFIED = 6
_REWORDINGS = (Difference.SPELLING, Difference.DESCRIPTION, Difference.TYPO, Difference.CORPORATE_WORD)


class Identified(NamedTuple):
    shared: str  # the predicate and its value, ready for a sentence
    is_ratified: bool  # both sides hold the shared value as a fact
    different: str


class Identifiers:
    def __init__(self, sample: Sequence[Profile], schema: Schema) -> None:
        self._schema = schema
        holders: dict[tuple[str, str], set[tuple[str, str]]] = defaultdict(set)
        for profile in sample:
            for predicate in schema.identifying.intersection(profile.facts):
                for value in profile.facts[predicate][:MAX_VALUES]:
                    holder = (profile.names or ("",))[0], family_of(profile.type)
                    holders[predicate, read_text(value).bare].add(holder)
        self._overused = {held for held, named in holders.items() if _are_too_many(named)}

    def compare(self, left: Profile, right: Profile) -> Identified:
        """Read from the profiles themselves, so that no cap on their size can hide one."""
        shared: list[tuple[bool, str]] = []
        different = ""
        for predicate in sorted(self._schema.identifying):
            ones, others = self._held(left, predicate), self._held(right, predicate)
            common = sorted(ones.keys() & others.keys())
            for key in common:
                is_ratified = _is_fact(left, predicate, ones[key]) and _is_fact(right, predicate, others[key])
                shared.append((is_ratified, same_value(predicate, quoted(ones[key][0]))))
            if ones and others and not common and predicate not in self._schema.many:
                different = spoken(predicate)
        is_ratified, wording = max(shared, key=lambda each: each[0], default=(False, ""))
        return Identified(wording, is_ratified, different)

    def _held(self, profile: Profile, predicate: str) -> dict[str, list[str]]:
        """Each identifier, with the ways in which it is written."""
        held = defaultdict(list)
        for value in profile.facts.get(predicate, ()):
            if not is_placeholder(value, identifies=True) and (predicate, read_text(value).bare) not in self._overused:
                held[plain_identifier(value)].append(value)
        return held


def _is_fact(profile: Profile, predicate: str, spellings: Sequence[str]) -> bool:
    return any((predicate, value) not in profile.unratified for value in spellings)


def _are_too_many(holders: set[tuple[str, str]]) -> bool:
    """Holders whose names agree count once. Long names go first, or a surname would stand for a whole family."""
    if len(holders) <= _MAX_IDENTIFIED:
        return False
    distinct: list[str] = []
    for name, family in sorted(holders, key=lambda holder: (-len(holder[0]), holder)):
        differences = (difference(name, other, family=family) for other in distinct)
        if not any(each.shape in MAY_STAND_FOR or each in _REWORDINGS for each in differences):
            distinct.append(name)
            if len(distinct) > _MAX_IDENTIFIED:
                return True
    return False
