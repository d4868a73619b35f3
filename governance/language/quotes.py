"""Finds a quote or a name in a text, however it is cased, spaced or wrapped."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from governance.language.lazy import lazy
from governance.language.letters import flatten
from governance.language.spans import Span, is_cut, occurrences
from graph.text import fold

_INVISIBLE = "\u00ad\u200b\u2060\ufeff"
# Spacing, with the marks that begin the next line of a quoted reply.
_GAP = re.compile(rf"(\n[\s>]*+|[\s{_INVISIBLE}])")


class Finder:
    def __init__(self, text: str, flat: str) -> None:
        self._text = text
        self._flat = flat

    def loosely(self, words: str) -> Iterator[Span]:
        wanted = _squeeze("".join(_GAP.split(flatten(words))[::2]))
        for start, end in occurrences(self._squeezed, wanted):
            span = self._original(start), self._original(end - 1) + 1
            # "1 23" is not "12 3".
            if _digit_runs(self._text[span[0] : span[1]]) == _digit_runs(words):
                yield span

    def as_whole_words(self, words: str) -> list[Span]:
        return [span for span in self.loosely(words) if not is_cut(self._flat, span)]

    @lazy
    def _squeezed(self) -> str:
        flat = self._flat
        return _squeeze(flat.replace(" ", "") if flat.isprintable() else "".join(_GAP.split(flat)[::2]))

    @lazy
    def _offsets(self) -> tuple["array[int]", "array[int]"]:
        """Where each piece between gaps starts: in the squeezed text, and in the original."""
        parts = _GAP.split(self._flat)
        squeezed = array("q", accumulate(map(len, map(_squeeze, parts[::2])), initial=0))
        return squeezed, array("q", accumulate(map(len, parts), initial=0))[::2]

    def _original(self, offset: int) -> int:
        squeezed, original = self._offsets
        piece = bisect_right(squeezed, offset) - 1
        position, left = original[piece], offset - squeezed[piece]
        if self._flat[position : position + left + 1].isascii():
            return position + left
        # One character may have become several, as ß and … do.
        last = min(position + left, len(self._flat) - 1)

        def squeezed_length(end: int) -> int:
            return len(_squeeze(self._flat[position:end]))

        if squeezed_length(last) <= left:
            return last
        return bisect_right(range(last), left, lo=position, key=squeezed_length) - 1


def _squeeze(flat: str) -> str:
    if flat.isascii():
        return flat.replace('"', "'")
    return flat.casefold().replace("…", "...").replace("，", ",").replace('"', "'").replace("–", "-").replace("—", "-")


def _digit_runs(text: str) -> list[str]:
    return re.findall(r"\d+", fold(text))
