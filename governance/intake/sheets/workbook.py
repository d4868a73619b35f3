"""Reads one sheet of an .xlsx file, each cell as its author saw it."""

import re
import warnings
from contextlib import closing
from datetime import date, datetime, time
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _
from openpyxl import load_workbook

from governance.intake.loading import Loading
from governance.intake.sheets.table import Cell, Line, Lines, Unreadable, text_of
from governance.intake.sheets.workbook_survey import Survey, survey_parts
from graph.errors import Invalid, Refusal
from graph.text import fold

# They are about styles and extensions that openpyxl would lose on saving.
warnings.filterwarnings("ignore", module=r"openpyxl\.")
_LITERALS = re.compile(r'"[^"]*"|\\.')
_PADDED = re.compile("00+")
_EXACT_BELOW = 10**15


def read_workbook(path: Path, loading: Loading) -> Lines:
    try:
        surveys = survey_parts(path)
        with (
            path.open("rb") as file,
            closing(load_workbook(file, read_only=True, data_only=True, keep_links=False)) as book,
        ):
            # openpyxl has no public name for a sheet's part.
            worksheets: list[Any] = book.worksheets
            sheets = {sheet: surveys[sheet._worksheet_path] for sheet in worksheets}
            sheet = _chosen(
                {sheet: survey for sheet, survey in sheets.items() if survey.last_row}, loading.options.sheet
            )
            loading.report.sheet = sheet.title
            yield from _lines(sheet, sheets[sheet])
    except Refusal:
        raise
    except Exception as error:  # openpyxl meets a damaged file with whichever exception comes first.
        message = _("This is not an .xlsx workbook that can be read. It may be damaged, or have a password: %s")
        raise Invalid(message % str(error)[:200]) from error


def _chosen(filled: dict[Any, Survey], name: str) -> Any:
    """A sheet of one column, such as notes, is no table."""
    if name:
        found = [sheet for sheet in filled if fold(sheet.title) == fold(name)]
    else:
        shown = [sheet for sheet in filled if sheet.sheet_state == "visible"]
        found = [sheet for sheet in shown if filled[sheet].last_column > 1] or shown
    if len(found) == 1:
        return found[0]
    if not filled:
        raise Invalid(_("The file is empty."))
    names = ", ".join(f"“{sheet.title}”" for sheet in filled)
    raise Invalid(_("Name one of the workbook's sheets, with --sheet: %s.") % names)


def _lines(sheet: Any, survey: Survey) -> Lines:
    """A cell that is merged down counts in each of its rows. One that is merged across fits no one column."""
    across = Unreadable(_("The cell is merged with the one to its left. Unmerge them."))
    uncalculated = Unreadable(_("The formula has no saved result. Open the file in a spreadsheet program and save it."))
    covered: dict[int, tuple[int, Cell]] = {}
    for number, row in enumerate(sheet.iter_rows(max_row=survey.last_row, max_col=survey.last_column), 1):
        cells = [
            uncalculated if (number, column) in survey.uncalculated else _shown(cell)
            for column, cell in enumerate(row, 1)
        ]
        is_filled = any(cell != "" for cell in cells)
        for merged in survey.merged.get(number, ()):
            for index in range(merged.min_col - 1, min(merged.max_col, len(cells))):
                first = cells[merged.min_col - 1]
                covered[index] = merged.max_row, first if index < merged.min_col or first == "" else across
        if is_filled:
            for index, (last_row, cell) in covered.items():
                if number <= last_row:
                    cells[index] = cell
            yield Line(number, cells)


def _shown(cell: Any) -> Cell:
    value = cell.value
    if value is None or isinstance(value, str):
        return (value or "").strip()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return _number(value, cell.number_format)
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return value.isoformat() if isinstance(value, date | time) else str(value)


def _number(value: float, pattern: str) -> Cell:
    if abs(value) >= _EXACT_BELOW:
        return Unreadable(_("A spreadsheet keeps only 15 digits of a number. Format the cell as text, and retype it."))
    if "%" in _LITERALS.sub("", pattern):
        return f"{text_of(value * 100)}%"
    if _PADDED.fullmatch(pattern) and value >= 0 and value == int(value):
        return str(int(value)).zfill(len(pattern))
    return value
