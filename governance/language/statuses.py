"""The ways in which a sentence gives a status without using the claim's own word for it."""

import re
from functools import lru_cache

from governance.language.chinese import statuses as chinese
from governance.language.english import statuses as english
from governance.language.patterns import bilingual
from governance.language.spans import Span, is_cut, occurrences

_shape = bilingual(english.SHAPES, chinese.SHAPES)
_REACH = 48
_LONGEST = 40
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ed|ing|e)$")
_INFLECTIONS = ("", "e", "ed", "s", "es", "ing")


def is_negative(value: str) -> bool:
    """Whether the value is a status such as "cancelled" or "unpaid", whose other wordings look like denials."""
    return len(value) <= _LONGEST and _is_negative(value)


def reworded(value: str, flat: str, span: Span) -> list[Span]:
    """Where the text has "called off" for "cancelled", or "has not been paid" for "unpaid"."""
    if words := _stopping_words(value):
        return [word.span() for word in words.finditer(flat, *span)]
    places = []
    for start, end in _opposites(value, flat, span):
        if denial := _shape("DENIED").search(flat, max(0, start - _REACH), start):
            places.append((denial.start(), end))
    return places


def states_the_opposite(value: str, flat: str, span: Span) -> bool:
    """Whether the text has "has been paid" for "unpaid"."""
    starts = (start for start, _ in _opposites(value, flat, span))
    return any(_shape("AFFIRMED").search(flat, max(0, start - _REACH), start) for start in starts)


def goes_ahead(value: str) -> bool:
    """Such a status is no paraphrase of "cancelled" or "rejected"."""
    return bool(_shape("GOING_AHEAD").fullmatch(value))


def continues(flat: str, place: Span) -> bool:
    """Whether a sentence clearly says that the value at this place still holds."""
    start, end = place
    still_before = _shape("STILL_BEFORE").search(flat, max(0, start - _REACH), start)
    is_still = still_before or _shape("STILL_AFTER").match(flat, end)
    return bool(is_still) and not _shape("UNTIL").search(flat)


def _stopping_words(value: str) -> re.Pattern[str] | None:
    bare = _shape("ALREADY").sub("", value)
    return next((words for words in map(_shape, english.STOPPED) if words.fullmatch(bare)), None)


@lru_cache(maxsize=1024)
def _is_negative(value: str) -> bool:
    return bool(_positive(value) or _stopping_words(value))


def _positive(value: str) -> str:
    negative = _shape("NEGATIVE").match(value)
    return value[negative.end() :] if negative else ""


def _opposites(value: str, flat: str, span: Span) -> list[Span]:
    """Where the text has the X of a value that is "un-X" or "not X"."""
    if not (positive := _positive(value)):
        return []
    for words in map(_shape, english.STEPS):
        if words.fullmatch(positive):
            return [word.span() for word in words.finditer(flat, *span)]
    stem = _ENDING.sub("", positive)
    # 无锡 and "unit" deny nothing.
    if len(stem) < (3 if stem.isascii() else 2):
        return []
    places = []
    for start, end in occurrences(flat, stem, span):
        inflected = ((start, end + len(ending)) for ending in _INFLECTIONS if flat.startswith(ending, end))
        places += [place for place in inflected if not is_cut(flat, place)][:1]
    return places
