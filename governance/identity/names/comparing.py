"""The shape of the difference between two names."""

import re
from collections.abc import Iterable
from enum import StrEnum

from graph.text import fold


class Shape(StrEnum):
    IDENTICAL = "identical"
    SAME_FORM = "same_form"
    NUMBER = "number"
    QUALIFIED = "qualified"
    PHRASE = "phrase"
    LIST = "list"
    PARTIAL = "partial"
    TRANSLITERATION = "transliteration"
    INCOMPARABLE = "incomparable"
    UNLIKE = "unlike"
    OTHER = "other"


def shape(one: str, other: str, *, family: str = "") -> Shape:
    if fold(one) == fold(other):
        return Shape.IDENTICAL
    if one.isascii() != other.isascii():
        return Shape.INCOMPARABLE
    left, right = (re.findall(r"\w+", name.casefold()) for name in (one, other))
    differing = set(left) ^ set(right)
    if differing <= {"ltd", "corp", "inc", "gmbh", "the"}:
        return Shape.SAME_FORM
    if all(word.isdigit() for word in differing):
        return Shape.NUMBER
    return Shape.OTHER if set(left) & set(right) else Shape.UNLIKE


def fits_two(bare: str, others: Iterable[str]) -> bool:
    return len({fold(other) for other in others if shape(bare, other) is Shape.SAME_FORM}) > 1
