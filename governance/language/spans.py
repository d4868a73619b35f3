"""Stretches of a text, each given by its start and end."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

_LATIN_OR_DIGIT = re.compile(r"[0-9a-zà-öø-ɏ]")


def occurrences(text: str, words: str, within: Span | None = None) -> Iterator[Span]:
    start, end = within or (0, len(text))
    while words and (start := text.find(words, start, end)) >= 0:
        yield start, start + len(words)
        start += len(words)


def is_inside_name(flat: str, start: int, end: int, name: str) -> bool:
    """As the 2 is in "Atlas 2", and the "maybe" in "Maybe Finance"."""
    return flat.find(name, max(0, end - len(name)), start + len(name)) >= 0


def is_cut(flat: str, span: Span) -> bool:
    return cuts_word(flat, span[0]) or cuts_word(flat, span[1])


def cuts_word(flat: str, offset: int) -> bool:
    """Whether the offset falls inside a word or number. Chinese has no word gaps, so it never does there."""
    if not 0 < offset < len(flat):
        return False
    before, after = flat[offset - 1], flat[offset]
    if before.isdigit() and after in ",.":
        return flat[offset + 1 : offset + 2].isdigit()
    if after.isdigit() and before in ",.":
        return offset > 1 and flat[offset - 2].isdigit()
    return bool(_LATIN_OR_DIGIT.match(before) and _LATIN_OR_DIGIT.match(after))
