"""A grid of cells, whichever format it came in."""

from collections.abc import Iterator
from typing import NamedTuple

MAX_COLUMNS = 1000


class Unreadable(NamedTuple):
    why: str


# A number is one that a workbook typed, so no mark in it is in doubt.
Cell = str | float | Unreadable


class Line(NamedTuple):
    number: int
    cells: list[Cell]


# Rows that are not empty, with their text stripped.
Lines = Iterator[Line]


def text_of(cell: Cell) -> str:
    if isinstance(cell, Unreadable):
        raise ValueError(cell.why)
    # Spreadsheets show 15 digits, and what follows them is the noise of binary fractions.
    return cell if isinstance(cell, str) else f"{cell:.15g}"
