"""Finds a table's header, and what each column is."""

import re

from django.utils.translation import gettext as _

from governance.intake.loading import Column, Loading, Options
from governance.intake.sheets.table import Cell, Line, Unreadable, text_of
from governance.jsonl import FIELDS
from governance.language.dates import as_full_date
from graph.errors import Invalid
from graph.setup import Setup
from graph.text import fold_identifier

VALUES = "predicate value"
_ABOUT_A_ROW = {"source", "author", "audience", "said_at", "valid_from", "valid_to", "subject_type", "subject_key"}
_NAMES = ("subject", "entity", "name", "名称", "姓名")
_ROW_NUMBERS = {"", "#", "no", "no.", "nr", "nr.", "row", "序号"}
_NUMBER = re.compile(r"(?!(?:19|20)\d\d$)[-+]?\d[\d.,]*")  # A year can be a heading.
_FIGURE = re.compile(r"[-+]?\d[\d.,]*%?|true|false|yes|no", re.IGNORECASE)
# Headings under which bare digits name a thing.
_NUMBERED = re.compile(r"(?:^|[ _-])(?:id|no|nr|number|ref|sku|order|po|invoice|ticket|item)\.?$|#|号", re.IGNORECASE)
_TITLE_ROWS = 50


def _filled(line: Line) -> list[str]:
    return [text_of(cell) for cell in line.cells if cell != "" and not isinstance(cell, Unreadable)]


def find_header(sample: list[Line], setup: Setup, options: Options) -> Line:
    """The row with the most known headings, or else the first that is too wide to be a title."""
    if not sample:
        raise Invalid(_("The file is empty."))
    top, known = sample[:_TITLE_ROWS], {*FIELDS, *_NAMES, fold_identifier(options.subject)}

    def recognised(line: Line) -> int:
        return sum(fold_identifier(text) in known or bool(setup.predicate(text)) for text in _filled(line))

    if recognised(header := max(top, key=recognised)) > 1:
        return header
    widest = max(len(_filled(line)) for line in top)
    if widest < 2:
        raise Invalid(_("The file has one column. It needs two or more, apart by commas, semicolons or tabs."))
    for line, following in zip(top, [*top[1:], top[-1]], strict=True):
        texts = _filled(line)
        stands_apart = following.number > line.number + 1 and len(texts) < len(_filled(following))
        if len(texts) > max(1, widest / 2) and not (stands_apart or texts[0].endswith(":") or texts[0][:2] == "# "):
            header = line
            break
    for text in _filled(header):
        if _NUMBER.fullmatch(text) or as_full_date(text, "DMY"):
            message = _("Row %(row)s is not a header: it holds “%(value)s”. Start with a row that names the columns.")
            raise Invalid(message % {"row": header.number, "value": text})
    return header


def find_columns(header: Line, body: list[Line], loading: Loading) -> list[Column]:
    setup, options = loading.caller.setup, loading.options
    columns = [Column(_heading(cell, header.number), "") for cell in header.cells]
    named: dict[str, Column] = {}
    for column in columns:
        if column.heading and named.setdefault(fold_identifier(column.heading), column) is not column:
            raise Invalid(_("Two columns are headed “%s”. Rename one.") % column.heading)
    for role, heading in ("subject", options.subject), ("subject_key", options.key):
        if heading and fold_identifier(heading) not in named:
            message = _("No column is headed “%(heading)s”. Row %(row)s has: %(all)s.")
            raise Invalid(message % {"heading": heading, "row": header.number, "all": ", ".join(_filled(header))})
        if heading:
            column = named[fold_identifier(heading)]
            column.role = column.role or role
    counts = all(str(line.cells[0]).isdecimal() for line in body)
    if counts and not columns[0].role and fold_identifier(columns[0].heading) in _ROW_NUMBERS:
        columns[0].role = "row number"
    free = {name: column for name, column in named.items() if not column.role}
    (_claims if "predicate" in named else _entities)(free, {column.role for column in columns}, setup)
    if not any(column.role == "subject" for column in columns):
        subject = _subject(columns, body, loading)
        subject.role, subject.predicate, subject.type = "subject", "", ""
    if not any(column.role in (VALUES, "value") for column in columns):
        raise Invalid(_("The file needs a column of subjects, and at least one column of values."))
    return columns


def _heading(cell: Cell, row: int) -> str:
    try:
        return " ".join(text_of(cell).split())
    except ValueError as error:
        raise Invalid(_("The header in row %(row)s cannot be read. %(why)s") % {"row": row, "why": error}) from None


def _claims(free: dict[str, Column], taken: set[str], setup: Setup) -> None:
    for name, column in free.items():
        column.role = FIELDS.get(name, "")
        if column.role in {"", "claims", *taken}:
            fields = ", ".join(sorted(set(FIELDS.values()) - {"claims"} - taken))
            message = _("With one claim a row, “%(heading)s” is no column. The columns are: %(fields)s.")
            raise Invalid(message % {"heading": column.heading, "fields": fields})
    if missing := {"subject", "value"} - taken - {column.role for column in free.values()}:
        raise Invalid(_("With one claim a row, the file needs the column “%s”.") % min(missing))


def _entities(free: dict[str, Column], taken: set[str], setup: Setup) -> None:
    for name, column in free.items():
        predicate = setup.predicate(name)
        role = "subject_key" if name == "key" else FIELDS.get(name, "")
        if predicate and predicate.value:
            column.role, column.predicate, column.type = VALUES, predicate.name, predicate.value
        elif role in _ABOUT_A_ROW - taken:
            column.role = role
            taken.add(role)
        elif role == "value" and "subject" in free:
            raise Invalid(_("With one claim a row, the file needs the column “%s”.") % "predicate")
        else:
            column.role, column.predicate = VALUES, predicate.name if predicate else column.heading


def _subject(columns: list[Column], body: list[Line], loading: Loading) -> Column:
    """The column headed as a name, or as what the file is named for, or else the first that can hold names."""
    values = {fold_identifier(column.heading): column for column in columns if column.role == VALUES}
    kinds = [fold_identifier(name) for name in (loading.options.type, loading.source)]
    for name in (*_NAMES, *kinds, *(kind.removesuffix("s") for kind in kinds)):
        if name in values and (name in _NAMES or not values[name].type):
            return values[name]
    for index, column in enumerate(columns):
        predicate = loading.caller.setup.predicate(column.heading)
        if column.role != VALUES or (predicate and column.type not in ("", "entity") and not predicate.identifies):
            continue
        texts = _filled(Line(0, [line.cells[index] for line in body if index < len(line.cells)]))
        are_figures = all(_FIGURE.fullmatch(text) or as_full_date(text, "DMY") for text in texts)
        if not (body and are_figures) or (texts and _NUMBERED.search(column.heading)):
            return column
    raise Invalid(_("No column plainly holds the subjects. Name it, with --subject."))
