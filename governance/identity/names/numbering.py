"""Names that differ in their numbers."""

from governance.identity.names.differences import Difference
from governance.identity.names.numerals import is_year, may_be_equal
from governance.identity.names.parsing import Name
from graph.entity_types import PERSON

_SHORT_NAME = 4  # words; a longer one is a title, and listings add stray numbers to those


def numbered(one: Name, other: Name, family: str) -> Difference | None:
    """The difference between two names that are alike but for numbers and codes."""
    if family != PERSON and _differ_by_last_letter(one, other):
        return Difference.NUMBER
    if not (one.numbers or other.numbers):
        return None
    if one.stem != other.stem and "".join(one.stem) != "".join(other.stem):
        return Difference.NUMBER if family != PERSON and _differ_by_code_letter(one, other) else None
    fewer, more = (one, other) if len(one.numbers) <= len(other.numbers) else (other, one)
    if len(fewer.numbers) == len(more.numbers):
        if all(map(may_be_equal, fewer.numbers, more.numbers)):
            return Difference.SPELLING if _agree(fewer.numbers, more.numbers) else Difference.OVERLAP
        return Difference.NUMBER
    if fewer.numbers and _digits(fewer) == _digits(more):
        return Difference.OVERLAP  # 2031-117 and 2031117
    if rival_numbers(fewer, more) or _adds_plain_number(fewer, more, family):
        return Difference.NUMBER
    if family == PERSON and more.is_cased and more.terms[:-1] == fewer.terms:
        return Difference.GENERATION
    return Difference.OVERLAP


def rival_numbers(one: Name, other: Name) -> bool:
    """Each has a number that the other lacks."""
    return _lacks_a_number(one, other) and _lacks_a_number(other, one)


def _lacks_a_number(name: Name, of: Name) -> bool:
    return any(
        number not in name.numbers and not any(may_be_equal(number, own) for own in name.numbers)
        for number in of.numbers
    )


def _agree(numbers: tuple[str, ...], others: tuple[str, ...]) -> bool:
    return all(a == b or a == b + ".0" or b == a + ".0" for a, b in zip(numbers, others, strict=True))


def _digits(name: Name) -> str:
    return "".join(name.numbers).replace(".", "")


def _adds_plain_number(fewer: Name, more: Name, family: str) -> bool:
    if not fewer.stem or "(" in "".join(more.gaps):
        return False  # a number in brackets says which one is meant
    if family == PERSON:
        return False  # "Henry Ford" may well be Henry Ford II
    if more.is_chinese:
        return len(fewer.stem) > 1 or fewer.stem[0].isascii()
    ends_in_it = more.terms[-1] == more.numbers[-1]
    if more.is_cased:
        return ends_in_it or len(more.stem) <= _SHORT_NAME or any(map(is_year, more.numbers))
    return len(more.stem) < _SHORT_NAME and (ends_in_it or is_year(more.terms[0]))


def _differ_by_last_letter(one: Name, other: Name) -> bool:
    """Series A and Series B; Model 3 and Model Y."""
    if len(one.words) < 2 or one.words[:-1] != other.words[:-1] or one.terms == other.terms:
        return False
    return all(len(last) == 1 and last.isascii() and last.isalnum() for last in (one.words[-1], other.words[-1]))


def _differ_by_code_letter(one: Name, other: Name) -> bool:
    """Galaxy S24 and Galaxy A54; H100 and A100."""
    if one.is_chinese or not (one.numbers and other.numbers) or len(one.stem) != len(other.stem):
        return False
    return len(one.stem) <= _SHORT_NAME and all(
        a == b or len(a) == len(b) == 1 for a, b in zip(one.stem, other.stem, strict=True)
    )
