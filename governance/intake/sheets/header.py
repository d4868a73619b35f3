"""Finds a table's header among titles and rows."""

import re
from collections.abc import Iterable
from itertools import pairwise, zip_longest
from statistics import mode

from django.utils.translation import gettext as _

from governance.intake.loading import Options
from governance.intake.row import FIELDS
from governance.intake.sheets.headings import NAMES
from governance.intake.sheets.table import Cell, Line, Unreadable, text_of
from governance.language.dates import as_full_date
from graph.errors import Invalid
from graph.setup import Setup
from graph.text import fold_identifier

_NUMBER = re.compile(r"(?!(?:19|20)\d\d$)[-+]?\d[\d.,]*")  # A year can be a heading.
_FIGURE = re.compile(r"[-+]?\d[\d.,]*%?|true|false|yes|no", re.IGNORECASE)
_DIGITS = re.compile(r"\d+")
_TITLE_ROWS = 50


def filled(cells: Iterable[Cell]) -> list[str]:
    return [text_of(cell) for cell in cells if cell != "" and not isinstance(cell, Unreadable)]


def is_figure(text: str) -> bool:
    return bool(_FIGURE.fullmatch(text) or as_full_date(text, "DMY"))


def repeats(line: Line, header: Line) -> bool:
    pairs = zip_longest(line.cells, header.cells, fillvalue="")
    return all(str(cell).lower() == str(heading).lower() for cell, heading in pairs)


def find_header(sample: list[Line], setup: Setup, options: Options) -> Line:
    """The row with the most known headings, or else the first that is too wide to be a title."""
    if not sample:
        raise Invalid(_("The file is empty."))
    top, known = sample[:_TITLE_ROWS], {*FIELDS, *NAMES, fold_identifier(options.subject)}

    def recognised(line: Line) -> int:
        return sum(fold_identifier(text) in known or bool(setup.predicate(text)) for text in filled(line.cells))

    if recognised(header := max(top, key=recognised)) > 1:
        return header
    header = _below_title(top) or header
    below = next((line.cells for line in top if line.number > header.number and not repeats(line, header)), [])
    for cell, under in zip_longest(header.cells, below, fillvalue=""):
        for text in filled([cell]):
            is_code = not text.isdecimal() and _DIGITS.search(text) and _shape(text) == _shape(str(under))
            if is_code or _NUMBER.fullmatch(text) or as_full_date(text, "DMY"):
                message = _(
                    "Row %(row)s is not a header: it holds “%(value)s”. Start with a row that names the columns."
                )
                raise Invalid(message % {"row": header.number, "value": text})
    return header


def _shape(text: str) -> str:
    return _DIGITS.sub("0", text)


def _below_title(top: list[Line]) -> Line | None:
    widest = max(len(filled(line.cells)) for line in top)
    if widest < 2:
        raise Invalid(_("The file has one column. It needs two or more, apart by commas, semicolons or tabs."))
    # A title of several cells, such as "Report,Open orders", ends before the table's last column.
    usual = mode(_extent(line) for line in reversed(top))
    start = next(place for place, line in enumerate(top) if _extent(line) >= usual)
    rest = top[start:] if _is_wordy(top[start]) and not all(map(_is_wordy, top[start:])) else top
    for line, following in pairwise([*rest, top[-1]]):
        texts = filled(line.cells)
        stands_apart = following.number > line.number + 1 and len(texts) < len(filled(following.cells))
        if len(texts) > max(1, widest / 2) and not (stands_apart or texts[0][-1] in ":：" or texts[0][:2] == "# "):
            return line
    return None


def _extent(line: Line) -> int:
    return max((place for place, cell in enumerate(line.cells) if cell != ""), default=0)


def _is_wordy(line: Line) -> bool:
    """It has several cells and no digits, as most headers do."""
    texts = filled(line.cells)
    return len(texts) > 1 and not any(map(_DIGITS.search, texts))


def check_one_table(body: list[Line]) -> None:
    """Below an empty row, words in a column of figures start another table, whose columns mean other things."""
    for place, (above, line) in enumerate(pairwise(body[:-1]), 1):
        if line.number > above.number + 1 and _is_wordy(line):
            for index, cell in enumerate(line.cells):
                others = filled(other.cells[index] for other in body[:place] if index < len(other.cells))
                if others and all(map(is_figure, others)) and not all(map(is_figure, filled([cell]))):
                    message = _("Row %s looks like a second table's header. Give each table a file or a sheet.")
                    raise Invalid(message % line.number)
