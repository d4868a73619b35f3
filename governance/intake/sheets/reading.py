"""Reads a sheet with one claim a row, or one entity a row. Each value becomes an observation of its own.

So a changed row revises only its changed cells, and the others keep their time, their facts and people's decisions.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from django.utils.translation import gettext as _

from governance.intake.loading import Loading
from governance.intake.revising import Reviser
from governance.intake.row import Row
from governance.intake.sheets.delimited import read_delimited
from governance.intake.sheets.header import check_one_table, find_header, repeats
from governance.intake.sheets.layout import VALUES, find_columns
from governance.intake.sheets.refs import REF_PREFIX
from governance.intake.sheets.rows import Parsed, SheetRows
from governance.intake.sheets.spelling import Spelling, decimal_mark, has_decimal_comma
from governance.intake.sheets.spool import grouped
from governance.intake.sheets.table import Cell, Line, Lines
from governance.intake.sources import admit, introduce
from graph.errors import TooLarge
from graph.text import fold

MAX_UPLOADED_VALUES = 50_000
_SAMPLED_ROWS = 200


def read_csv(path: Path, loading: Loading) -> Iterator[Row]:
    return _read(read_delimited(path, loading), loading)


def read_xlsx(path: Path, loading: Loading) -> Iterator[Row]:
    from governance.intake.sheets.workbook import read_workbook  # openpyxl is slow to import.

    return _read(read_workbook(path, loading), loading)


def _read(lines: Lines, loading: Loading) -> Iterator[Row]:
    """Reads the whole file before it gives a row, so a file that is refused loads nothing."""
    setup, options, report = loading.caller.setup, loading.options, loading.report
    sample = list(islice(lines, _SAMPLED_ROWS))
    header = find_header(sample, setup, options)
    sample = [line for line in sample if line.number > header.number and not repeats(line, header)]
    check_one_table(sample)
    report.header_row, report.columns = header.number, find_columns(header, sample, loading)
    roles = {column.role for column in report.columns}
    report.layout = "entities" if VALUES in roles else "claims"
    numbers = list(_numbers(sample, loading))
    report.decimal = options.decimal or decimal_mark(cell for _predicate, cell in numbers)
    numeric = {predicate for predicate, cell in numbers if has_decimal_comma(str(cell))}
    sheet = SheetRows(loading, Spelling(report.decimal, options.date_order, report.separator, numeric), sample)
    predicates = {column.predicate for column in report.columns if column.predicate}
    body = (line for line in chain(sample, lines) if not repeats(line, header))
    reviser = Reviser(loading)
    groups = grouped(_admitted(sheet, body, predicates))
    yield from reviser.changes(sheet.items(key.partition("\n")[2], [*map(Parsed._make, rows)]) for key, rows in groups)
    yield from reviser.absent(predicates, "" if "ref" in roles else REF_PREFIX)


def _admitted(sheet: SheetRows, body: Iterable[Line], predicates: set[str]) -> Iterator[tuple[str, tuple[object, ...]]]:
    """Keys each row, as a plain tuple that pickles fast, and notes the file's sources and predicates."""
    loading, values = sheet.loading, 0
    sources: dict[str, str] = {}
    for row in map(sheet.parse, body):
        values += len(row.values) - row.values.count("") or 1
        if loading.is_upload and values > MAX_UPLOADED_VALUES:
            message = _("An upload holds at most %s values. Load a larger file with the command “ratifact load”.")
            raise TooLarge(message % f"{MAX_UPLOADED_VALUES:,}")
        if row.refusal:
            yield str(row.number), tuple(row)
            continue
        if loading.is_upload:
            admit(loading.caller, row.fields["source"], row.fields.get("author", ""))
        sources.setdefault(source := fold(row.fields["source"]), row.fields["source"])
        if "predicate" in row.fields:
            predicates.add(row.fields["predicate"])
        yield f"{source}\n{sheet.identity(row)}", tuple(row)
    declared = {name for name in predicates if (predicate := sheet.setup.predicate(name)) and predicate.value}
    loading.report.undeclared = sorted(predicates - declared)
    introduce(loading, sources.values())


def _numbers(sample: list[Line], loading: Loading) -> Iterator[tuple[str, Cell]]:
    """The values that can show the decimal mark. Under an undeclared predicate, 1.2 may be a version and 1,2 a list."""
    setup, report = loading.caller.setup, loading.report
    for line in sample:
        cells = list(zip(report.columns, line.cells, strict=False))
        named = next((str(cell) for column, cell in cells if column.role == "predicate"), "")
        for column, cell in cells:
            if column.role in (VALUES, "value"):
                predicate = setup.predicate(column.predicate or named)
                kind = predicate.value if predicate else ""
                if kind == "number" or (not kind and report.separator not in ("", ",") and "," in str(cell)):
                    yield column.heading if column.predicate else named, cell
