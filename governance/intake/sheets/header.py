"""Finds a table's header among titles and rows."""

import re
from itertools import pairwise, zip_longest

from django.utils.translation import gettext as _

from governance.intake.loading import Options
from governance.intake.row import FIELDS
from governance.intake.sheets.cells import DIGITS, column_texts, filled, is_figure, is_wordy, shape
from governance.intake.sheets.headings import NAMES
from governance.intake.sheets.table import Line
from governance.intake.sheets.titles import below_narrow_title, below_wide_title
from governance.language.dates import as_full_date
from graph.errors import Invalid
from graph.setup import Setup
from graph.text import fold_identifier

_NUMBER = re.compile(r"(?!(?:19|20)\d\d$)[-+]?\d[\d.,]*")  # A year can be a heading.
_TITLE_ROWS = 50
_KNOWN = {*FIELDS, *NAMES}


def repeats(line: Line, header: Line) -> bool:
    pairs = zip_longest(line.cells, header.cells, fillvalue="")
    return all(str(cell).lower() == str(heading).lower() for cell, heading in pairs)


def find_header(sample: list[Line], setup: Setup, options: Options) -> Line:
    """The row with the most known headings, or else the first below the title."""
    if not sample:
        raise Invalid(_("The file is empty."))
    top, subject = sample[:_TITLE_ROWS], fold_identifier(options.subject)

    def is_known(text: str) -> bool:
        return fold_identifier(text) in _KNOWN or fold_identifier(text) == subject or bool(setup.predicate(text))

    def known(line: Line) -> int:
        return sum(map(is_known, filled(line.cells)))

    def below(header: Line) -> list[Line]:
        return [line for line in top if line.number > header.number and not repeats(line, header)]

    header = max(top, key=known)
    if known(header) < 2:
        header = below_narrow_title(top) or header
    if subject not in map(fold_identifier, filled(header.cells)):
        header = below_wide_title(header, below(header), is_known, subject)
    if known(header) < 2:
        _check_holds_no_value(header, below(header))
    return header


def _check_holds_no_value(header: Line, body: list[Line]) -> None:
    for cell, under in zip_longest(header.cells, body[0].cells if body else [], fillvalue=""):
        for text in filled([cell]):
            is_code = not text.isdecimal() and DIGITS.search(text) and shape(text) == shape(str(under))
            if is_code or _NUMBER.fullmatch(text) or as_full_date(text, "DMY"):
                message = _(
                    "Row %(row)s is not a header: it holds “%(value)s”. Start with a row that names the columns."
                )
                raise Invalid(message % {"row": header.number, "value": text})


def check_one_table(body: list[Line]) -> None:
    """Below an empty row, words in a column of figures start another table, whose columns mean other things."""
    for place, (above, line) in enumerate(pairwise(body[:-1]), 1):
        if line.number > above.number + 1 and is_wordy(line):
            for index, cell in enumerate(line.cells):
                others = column_texts(body[:place], index)
                if others and all(map(is_figure, others)) and not all(map(is_figure, filled([cell]))):
                    message = _("Row %s looks like a second table's header. Give each table a file or a sheet.")
                    raise Invalid(message % line.number)
