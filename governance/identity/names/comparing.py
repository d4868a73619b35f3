"""Compares two names: as wholes first, then by their numbers, their scripts and their words."""

import unicodedata
from collections.abc import Iterable
from itertools import combinations

from governance.identity.names.acronyms import LONGEST_ACRONYM, spells
from governance.identity.names.chinese import between_chinese
from governance.identity.names.containing import contained, position_in
from governance.identity.names.differences import Difference, Shape
from governance.identity.names.legal_forms import ANY_COMPANY, ORGANIZATION, can_be_one
from governance.identity.names.numbering import numbered
from governance.identity.names.overlapping import overlap
from governance.identity.names.parsing import Name, parse
from governance.identity.names.people import is_personal, personal
from governance.identity.names.pinyin import spellings
from graph.entity_types import PERSON

_MERE_WORDING = (Difference.SPELLING, Difference.DESCRIPTION, Difference.MAKER)


def difference(one: str, other: str, *, family: str = "") -> Difference:
    if one == other:
        return Difference.NONE
    # A fixed order makes every rule symmetric.
    left, right = parse(min(one, other), family), parse(max(one, other), family)
    if left.folded == right.folded:
        return Difference.NONE
    if not left.terms or not right.terms:
        return Difference.SCRIPT
    if left.letters == right.letters:
        return _by_legal_form(left, right)
    if _is_stated_acronym(left, right) or _is_stated_acronym(right, left):
        return Difference.FORM if can_be_one(left.legal_form, right.legal_form) else Difference.LEGAL_ENTITY
    found = numbered(left, right, family) or _by_script(left, right, family) or _by_words(left, right, family)
    if found in _MERE_WORDING and not can_be_one(left.legal_form, right.legal_form):
        return Difference.LEGAL_ENTITY
    return found


def fits_two(bare: str, others: Iterable[str]) -> bool:
    """Whether the name could be either of two legal entities among the others: "Acme Inc." and "Acme GmbH".

    So could an acronym that one of them gives in brackets and another also spells.
    """
    name = parse(bare, ORGANIZATION)
    rivals = [parse(other, ORGANIZATION) for other in others]
    spelled_out = [rival for rival in rivals if _is_acronym(name, rival) and rival.letters != name.letters]
    if not any(_is_stated_acronym(name, rival) for rival in spelled_out):
        spelled_out = []
    if len({rival.terms for rival in spelled_out}) > 1:
        return True
    forms = {rival.legal_form for rival in rivals if rival.letters == name.letters or rival in spelled_out}
    fitting = [form for form in forms if can_be_one(form, name.legal_form)]
    return not all(can_be_one(*pair) for pair in combinations(fitting, 2))


def _by_legal_form(one: Name, other: Name) -> Difference:
    if _is_word_and_acronym(one, other) or _is_word_and_acronym(other, one):
        return Difference.OVERLAP
    forms = {one.legal_form, other.legal_form} - {""}
    if len(forms) < 2 or (one.is_chinese and ANY_COMPANY in forms):
        return Difference.FORM
    return Difference.OVERLAP if ANY_COMPANY in forms else Difference.LEGAL_ENTITY


def _is_stated_acronym(short: Name, long: Name) -> bool:
    """WHO, but not The Who, for "World Health Organization (WHO)"."""
    return short.letters == long.acronym and not "".join(short.written).istitle()


def _is_word_and_acronym(word: Name, acronym: Name) -> bool:
    """The Who and WHO."""
    is_short = len(word.letters) <= 4 and word.folded == "the" + word.letters
    return is_short and word.written[0].istitle() and acronym.written[0].isupper() and len(acronym.written[0]) > 1


def _by_script(one: Name, other: Name, family: str) -> Difference | None:
    if one.letters.isascii() and other.letters.isascii():
        return None
    if one.is_chinese and other.is_chinese:
        return between_chinese(one, other, family)
    if one.is_chinese or other.is_chinese:
        chinese, foreign = (one, other) if one.is_chinese else (other, one)
        if foreign.letters in spellings(chinese.letters, may_be_person=family in ("", PERSON)):
            return Difference.PINYIN
        if foreign.letters == chinese.acronym:
            return Difference.SHORT_FORM
        if position_in(chinese, foreign) is None:
            return Difference.SCRIPT
        found = between_chinese(one, other, family)
        return found if found.shape in (Shape.PHRASE, Shape.LIST) else Difference.OVERLAP
    return Difference.SCRIPT if _scripts(one).isdisjoint(_scripts(other)) else None


def _scripts(name: Name) -> set[str]:
    return {unicodedata.name(word[0], "").partition(" ")[0] for word in name.words if word[0].isalpha()}


def _by_words(one: Name, other: Name, family: str) -> Difference:
    short, long = (one, other) if len(one.terms) <= len(other.terms) else (other, one)
    are_people = family == PERSON or (not family and (is_personal(one) or is_personal(other)))
    if are_people and (found := personal(one, other)):
        return found
    if (at := position_in(long, short)) is not None:
        return contained(short, long, at, family)
    if _is_acronym(short, long):
        return Difference.SHORT_FORM
    return overlap(one, other)


def _is_acronym(short: Name, long: Name) -> bool:
    letters = short.letters.replace("and", "") if "and" in short.words else short.letters
    if len(letters) > LONGEST_ACRONYM:
        return False
    words = long.words
    return letters == long.acronym or spells(letters, words) or spells(letters, (*words, long.legal_form or "the"))
