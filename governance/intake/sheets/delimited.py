"""Reads CSV and TSV."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import TextIO

from django.utils.translation import gettext as _

from governance.intake.decoding import open_text
from governance.intake.loading import Loading
from governance.intake.sheets.table import MAX_COLUMNS, Cell, Line, Lines
from graph.errors import Invalid, TooLarge

MAX_ROW = 2**20
_SAMPLE = 2**16
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)


def read_delimited(path: Path, loading: Loading) -> Lines:
    with open_text(path, loading.options.encoding) as file:
        sample = file.read(_SAMPLE)
        file.seek(0)
        declared = _DECLARED.match(sample)
        # On a tie the comma loses, since it is the likeliest to be part of the cells.
        loading.report.separator = declared[1] if declared else max("\t;|,", key=lambda mark: _fit(sample, mark))
        yield from _lines(file, loading.report.separator, skipped=1 if declared else 0)


def is_tabbed(path: Path, loading: Loading) -> bool:
    """Excel saves a sheet as "Unicode text" or "Text (tab delimited)" under the name .txt."""
    with open_text(path, loading.options.encoding) as file:
        lines = [line.strip() for line in file.read(_SAMPLE).splitlines() if line.strip()]
    return sum("\t" in line for line in lines) > max(1, len(lines) / 2)


def _fit(sample: str, separator: str) -> int:
    """The number of rows that it splits, plus the number that it splits into equally many cells."""
    rows = islice(csv.reader(StringIO(sample), delimiter=separator, skipinitialspace=True), 200)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return widths.total() + max(widths.values(), default=0)


def _lines(file: TextIO, separator: str, skipped: int) -> Lines:
    start, size = 1, 0

    def bounded() -> Iterator[str]:
        nonlocal size
        while line := file.readline(MAX_ROW + 1):
            if (size := size + len(line)) > MAX_ROW:
                raise TooLarge(_("Line %s is too long: a row holds at most 1 MB.") % start)
            yield line

    reader = csv.reader(bounded(), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            cells: list[Cell] = [cell.strip() for cell in row]
            if any(cells[MAX_COLUMNS:]):
                raise TooLarge(
                    _("Line %(line)s has more than %(most)s columns.") % {"line": start, "most": MAX_COLUMNS}
                )
            if start > skipped and any(cells):
                yield Line(start, cells[:MAX_COLUMNS])
            start, size = reader.line_num + 1, 0
    except csv.Error as error:
        message = _("Line %(line)s has a stray or unclosed quotation mark, or a cell of over 128 KB: %(error)s.")
        raise Invalid(message % {"line": start, "error": error}) from None
