"""What a cell's text looks like."""

import re
from collections.abc import Iterable

from governance.intake.sheets.table import Cell, Line, Unreadable, text_of
from governance.language.dates import as_full_date

DIGITS = re.compile(r"\d+")
_FIGURE = re.compile(r"[-+]?\d[\d.,]*%?|true|false|yes|no", re.IGNORECASE)


def filled(cells: Iterable[Cell]) -> list[str]:
    return [text_of(cell) for cell in cells if cell != "" and not isinstance(cell, Unreadable)]


def is_figure(text: str) -> bool:
    return bool(_FIGURE.fullmatch(text) or as_full_date(text, "DMY"))


def column_texts(lines: Iterable[Line], index: int) -> list[str]:
    return filled(line.cells[index] for line in lines if index < len(line.cells))


def shape(text: str) -> str:
    """PO-1 and PO-23 have the same."""
    return DIGITS.sub("0", text)


def is_wordy(line: Line) -> bool:
    """It has several cells and no digits, as most headers do."""
    texts = filled(line.cells)
    return len(texts) > 1 and not any(map(DIGITS.search, texts))
