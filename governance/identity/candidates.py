"""Which entities are worth comparing: index keys, a shortlist from their holders, and a last filter."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from math import sqrt

from rapidfuzz import fuzz

from governance.identity import name_keys
from governance.identity.name_keys import WHOLE, NameKeys, is_serial, key
from governance.identity.names import Difference, Shape, difference
from governance.identity.names.brands import share_a_brand
from governance.identity.names.parsing import Name, parse
from governance.identity.specific_values import (
    identifiers,
    own_values,
    specific_form,
    specific_values,
    telling_values,
)
from governance.identity.terms import Profile, Schema
from graph.entity_types import PERSON, family_of
from graph.text import digest

HOLDERS_PER_KEY = 25
MOST_CANDIDATES = 20
MOST_KEYS = 48

_IDENTIFIER, _VALUE, _NAME_AND_VALUE = "#", "$", "&"
_MOST_NAMES, _MOST_IDENTIFIERS, _MOST_VALUES, _MOST_NAMED_VALUES, _MOST_CODES = 6, 16, 4, 2, 2

# A hit counts its key's weight over the square root of the key's holders. An entity needs _ENOUGH to be listed.
_WEIGHTS = {
    _IDENTIFIER: 1000.0,
    _NAME_AND_VALUE: 200.0,
    _VALUE: 2.1,
    WHOLE: 2.5,
    name_keys.SHORT_FORM: 3.0,
    name_keys.WORD_PAIR: 2.0,
    name_keys.WORD_AND_INITIAL: 1.8,
    name_keys.WORD: 0.7,
    name_keys.FRAGMENT: 1.2,
    name_keys.ABBREVIATED: 2.5,
    name_keys.ABBREVIATION: 2.0,
    name_keys.CHINESE_BRAND: 1.8,
    name_keys.LATIN_BRAND: 1.8,
}
_OWN_NAME_WEIGHT = 100.0
_PAIR_IN_A_TITLE_WEIGHT = 1.0  # two words are little of a long title
_ENOUGH = 1.0
_MOST_BY_LIKENESS = 8
_MOST_OF_A_CROWD = 5
_ONE_OF_A_SERIES = {
    *(Difference.NONE, Difference.FORM, Difference.SPELLING),
    *(Difference.DESCRIPTION, Difference.MAKER, Difference.WORDS_BEFORE),
}


@dataclass(frozen=True, slots=True)
class Keys:
    stored: frozenset[str]
    sought: frozenset[str]


def keys_of(profile: Profile, schema: Schema) -> Keys:
    family = family_of(profile.type)
    names = [parse(name, family) for name in profile.names[:_MOST_NAMES]]
    shared = [key(WHOLE, name.letters or digest(name.folded)) for name in names]
    if profile.facts:
        shared += [_hidden(_IDENTIFIER, value) for value in islice(identifiers(profile, schema), _MOST_IDENTIFIERS)]
        shared += _value_keys(own_values(profile, schema), names[:1])
    shared += [_hidden(_VALUE, code) for code in _codes_in(profile.names[:1], family)]
    variants = NameKeys(family)
    for name in names:
        variants.add(name)
    return Keys(frozenset((shared + variants.stored)[:MOST_KEYS]), frozenset((shared + variants.sought)[:MOST_KEYS]))


def shortlist(keys: Keys, holders: Mapping[str, Sequence[int]]) -> list[int]:
    """The ids worth loading, best first."""
    is_title = sum(sought[0] == name_keys.WORD_PAIR for sought in keys.sought) > 3
    weights = _WEIGHTS | {name_keys.WORD_PAIR: _PAIR_IN_A_TITLE_WEIGHT} if is_title else _WEIGHTS
    scores: defaultdict[int, float] = defaultdict(float)
    certain: set[int] = set()
    crowd: set[int] = set()
    for sought in sorted(keys.sought.intersection(holders)):
        ids = holders[sought]
        is_own_name = sought[0] == WHOLE and sought in keys.stored
        # The entity itself may have been one of the rows.
        is_common = len(ids) >= HOLDERS_PER_KEY - 1
        if is_own_name or sought[0] in (_IDENTIFIER, _NAME_AND_VALUE):
            (crowd if is_common else certain).update(ids)
        elif is_common:
            continue
        weight = _OWN_NAME_WEIGHT if is_own_name else weights[sought[0]]
        for id_ in ids:
            scores[id_] += weight / sqrt(len(ids))
    ranked = sorted(scores, key=lambda id_: (-scores[id_], -id_))
    namesakes = [id_ for id_ in ranked if id_ in crowd and id_ not in certain][:_MOST_OF_A_CROWD]
    alike = [id_ for id_ in ranked if scores[id_] >= _ENOUGH and id_ not in certain and id_ not in crowd]
    chosen = certain.union(namesakes, alike[:_MOST_BY_LIKENESS])
    return [id_ for id_ in ranked if id_ in chosen][:MOST_CANDIDATES]


def looks_alike(one: Profile, other: Profile, schema: Schema) -> bool:
    if not set(identifiers(one, schema)).isdisjoint(identifiers(other, schema)):
        return True
    families = {family_of(one.type), family_of(other.type)} - {""}
    family = min(families) if len(families) == 1 else ""
    differences = {
        (difference(name, rival, family=family), name, rival)
        for name in one.names[:_MOST_NAMES]
        for rival in other.names[:_MOST_NAMES]
    }
    kinds = {kind for kind, _, _ in differences}
    if len(families) > 1 and Difference.NONE not in kinds:
        return False
    alike = any(
        _names_alike(kind, parse(name, family), parse(rival, family), family) for kind, name, rival in differences
    )
    if alike and (not _told_apart(one, other) or (Difference.FORM in kinds and family != PERSON)):
        return True
    if not alike and _are_plainly_two(kinds, parse(one.names[0], family), parse(other.names[0], family)):
        return False
    values, other_values = (
        specific_values(side, schema).union(_codes_in(side.names[:1], family)) for side in (one, other)
    )
    if not values.isdisjoint(other_values):
        return True
    return alike and not telling_values(one, schema).isdisjoint(telling_values(other, schema))


def _hidden(kind: str, value: str) -> str:
    """Erasing an observation must not leave its words in the index."""
    return kind + digest(value)[:20]


def _value_keys(values: Sequence[str], names: Iterable[Name]) -> list[str]:
    specific = sorted(set(map(specific_form, values)) - {""})[:_MOST_VALUES]
    keys = [_hidden(_VALUE, value) for value in specific]
    # Among more namesakes than a key returns, these find the one that also has a value in common.
    longest = sorted([value for value in values if len(value) >= 8], key=len)[-_MOST_NAMED_VALUES:]
    for name in names:
        if not name.numbers:
            keys += [_hidden(_NAME_AND_VALUE, f"{name.letters}\n{value.casefold()}") for value in longest]
    return keys


def _codes_in(names: Iterable[str], family: str) -> list[str]:
    """A model number in a title, which another source may give as a value."""
    titles = [name for name in names if (parsed := parse(name, family)).numbers and not is_serial(parsed)]
    return [code for title in titles for word in title.split() if (code := specific_form(word))][:_MOST_CODES]


def _told_apart(one: Profile, other: Profile) -> bool:
    """A source that knows both gave them different ids."""
    return any(source in other.keys and ids.isdisjoint(other.keys[source]) for source, ids in one.keys.items())


def _are_plainly_two(kinds: set[Difference], one: Name, other: Name) -> bool:
    """Orders share their customer's phone number, and flights their aircraft's code."""
    return not kinds.isdisjoint((Difference.NUMBER, Difference.PHRASE, Difference.LIST)) or (
        is_serial(one) and is_serial(other)
    )


def _names_alike(kind: Difference, one: Name, other: Name, family: str) -> bool:
    if kind.shape is Shape.INCOMPARABLE:
        return share_a_brand(one, other, family)
    if kind.shape in (Shape.NUMBER, Shape.PHRASE, Shape.LIST, Shape.UNLIKE):
        return False
    if is_serial(one) and is_serial(other) and kind.shape is not Shape.PARTIAL:
        return kind in _ONE_OF_A_SERIES
    if kind is Difference.RIVAL_NUMBERS:
        # Listings of one product quote different measures of it.
        are_titles = min(len(one.stem), len(other.stem)) > 4 and not (is_serial(one) or is_serial(other))
        return are_titles and not set(one.numbers).isdisjoint(other.numbers) and _word_likeness(one, other) >= 80
    if kind is Difference.RIVAL_WORDS:
        # Where capitals mark the words as names, they are the point: "Graz Annual Report", "Linz Annual Report".
        return not (one.is_cased and other.is_cased) and _word_likeness(one, other) >= 85
    if kind is Difference.OVERLAP:
        return _word_likeness(one, other) >= 70
    return True


def _word_likeness(one: Name, other: Name) -> float:
    return fuzz.token_set_ratio(" ".join(one.terms), " ".join(other.terms))
