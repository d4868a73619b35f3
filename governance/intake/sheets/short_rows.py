"""Tells a row whose empty last cells were left off from one that lacks a cell, so that the rest moved left."""

import re
from itertools import accumulate
from statistics import mode

from django.utils.translation import gettext as _

from governance.intake.loading import Report
from governance.intake.sheets.cells import column_texts, filled
from governance.intake.sheets.table import Cell, Line

_KINDS = re.compile(r"(?P<date>\d+[-/.]\d+[-/.]\d)|(?P<number>[-+]?\d[\d.,]*%?$)|(?P<mail>\S+@)|(?P<code>\D*\d)")


def _kind(text: str) -> str:
    return str(match.lastgroup) if (match := _KINDS.match(text)) else "word"


class ShortRows:
    """Learns from a sample of rows what each column holds."""

    def __init__(self, sample: list[Line], report: Report) -> None:
        self._report = report
        self._headed = max(place for place, column in enumerate(report.columns, 1) if column.heading)
        # Some programs end every row with a separator.
        self._has_spare_end = sum(len(line.cells) > self._headed for line in sample) > len(sample) / 2
        whole = [line for line in sample if len(self._cells(line)) >= self._headed]
        self._writes_empty_ends = any(line.cells[self._headed - 1] == "" for line in whole)
        self._kinds: list[set[str]] = []
        self._words: list[set[str]] = []
        for index, column in enumerate(report.columns[: self._headed]):
            sure = column_texts(whole, index)
            kinds = set(map(_kind, sure))
            if column.type in ("number", "date"):
                kinds.add(column.type)
            elif texts := sure + column_texts(sample, index):
                kinds.add(mode(map(_kind, texts)))
            self._kinds.append(kinds)
            self._words.append({text for text in sure if _kind(text) == "word"})

    def check(self, line: Line) -> None:
        """Raises ValueError if its cells may well stand under the wrong headings."""
        cells = self._cells(line)
        missing = self._headed - len(cells)
        if missing <= 0 or len(filled(cells)) < 2:
            return
        placed = [(index, str(cell)) for index, cell in enumerate(cells) if cell != ""][::-1]
        # How much better its last cell, its last two, and so on, would fit further right.
        gain = max(
            max(accumulate(self._gain(text, index, index + shift) for index, text in placed)) for shift in {1, missing}
        )
        if gain > 0 or (gain == 0 and (self._writes_empty_ends or line.cells[-1] == "")):
            raise ValueError(
                _("The row has fewer cells than the header, and some may have moved left. Add the missing separators.")
            )
        self._report.doubtful_short_rows += gain == 0

    def _cells(self, line: Line) -> list[Cell]:
        return line.cells[:-1] if self._has_spare_end and line.cells[-1] == "" else line.cells

    def _gain(self, text: str, here: int, there: int) -> int:
        kind, words_here, words_there = _kind(text), self._words[here], self._words[there]
        by_word = (text in words_there) - (text in words_here)
        # A word tells nothing where two columns draw on the same ones, as From and To do.
        if by_word > 0 and not words_here.isdisjoint(words_there):
            by_word = 0
        return (kind in self._kinds[there]) - (kind in self._kinds[here]) + by_word
