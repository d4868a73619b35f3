"""Finds what each column of a table is."""

import re

from django.utils.translation import gettext as _

from governance.intake.loading import Column, Loading
from governance.intake.row import FIELDS
from governance.intake.sheets.cells import column_texts, filled
from governance.intake.sheets.subject import Candidate, guess_subject
from governance.intake.sheets.table import Cell, Line, text_of
from graph.errors import Invalid
from graph.setup import Setup
from graph.text import fold_identifier

VALUES = "predicate value"
_ABOUT_A_ROW = {"source", "author", "audience", "said_at", "valid_from", "valid_to", "subject_type", "subject_key"}
# Folded headings of a column that counts the rows. Under the second kind, high numbers name things.
_COUNTERS = {"", "row", "line", "index", "unnamed:0", "pos", "lfd.nr", "lfdnr", "zeile", "序号", "序號", "行号"}
_COUNTERS_IF_LOW, _LOW = {"#", "no", "nr", "item", "编号"}, 100
# What else people head the columns of one claim a row.
_PREDICATE_WORDS = {"attribute", "property", "field", "relation", "attribut", "prädikat", "属性", "谓词", "字段"}
_VALUE_WORDS = {"value", "object", "wert", "值", "属性值"}
# Such as "Grand Total", "Total (4 orders)" and Excel's subtotal "Acme Ergebnis", but not "Total Energies".
_TOTAL = re.compile(
    r"(?:^| )(?:(?:sub-?)?totals?|^sum|(?:gesamt|zwischen)?(?:summe|ergebnis)|(?:ins)?gesamt"
    r"|[合总總小共]\s*[计計]|汇总)(?: ?[:：(（].*)?$"
)


def is_total(text: str) -> bool:
    return bool(_TOTAL.search(text.lower()))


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
            raise Invalid(message % {"heading": heading, "row": header.number, "all": ", ".join(filled(header.cells))})
        if heading:
            column = named[fold_identifier(heading)]
            column.role = column.role or role
    body = [line for line in body if not any(map(is_total, filled(line.cells)[:1]))]
    texts = [column_texts(body, index) for index in range(len(columns))]
    first = next((index for index, column in enumerate(columns) if column.heading or texts[index]), 0)
    if not columns[first].role and _counts_rows(columns[first].heading, texts[first]):
        columns[first].role = "row number"
    free = {name: column for name, column in named.items() if not column.role}
    taken = {column.role for column in columns}
    if "predicate" in named:
        _assign_claim_roles(free, taken)
    else:
        _assign_entity_roles(free, taken, setup)
    if not any(column.role == "subject" for column in columns):
        values = [one for one in map(Candidate, columns, texts) if one.column.role == VALUES]
        subject = guess_subject(values, loading, keyed=any(column.role == "subject_key" for column in columns))
        subject.role, subject.predicate, subject.type = "subject", "", ""
    if not any(column.role in (VALUES, "value") for column in columns):
        raise Invalid(_("The file needs a column of subjects, and at least one column of values."))
    return columns


def _counts_rows(heading: str, texts: list[str]) -> bool:
    """Signatures below the table may stand in the same column."""
    name = fold_identifier(heading).removesuffix(".")
    numbers = [int(text.removesuffix(".")) for text in texts if re.fullmatch(r"\d{1,9}\.?", text)]
    if not name:
        return len(numbers) == len(texts)
    is_low = min(numbers, default=_LOW) < _LOW
    return (name in _COUNTERS and (bool(numbers) or not texts)) or (name in _COUNTERS_IF_LOW and is_low)


def _heading(cell: Cell, row: int) -> str:
    try:
        return " ".join(text_of(cell).split())
    except ValueError as error:
        raise Invalid(_("The header in row %(row)s cannot be read. %(why)s") % {"row": row, "why": error}) from None


def _assign_claim_roles(free: dict[str, Column], taken: set[str]) -> None:
    for name, column in free.items():
        column.role = FIELDS.get(name, "")
        if column.role in {"", "claims", *taken}:
            fields = ", ".join(sorted(set(FIELDS.values()) - {"claims"} - taken))
            message = _("With one claim a row, “%(heading)s” is no column. The columns are: %(fields)s.")
            raise Invalid(message % {"heading": column.heading, "fields": fields})
    if missing := {"subject", "value"} - taken - {column.role for column in free.values()}:
        raise Invalid(_("With one claim a row, the file needs the column “%s”.") % min(missing))


def _assign_entity_roles(free: dict[str, Column], taken: set[str], setup: Setup) -> None:
    for name, column in free.items():
        predicate = setup.predicate(name)
        role = "subject_key" if name == "key" else FIELDS.get(name, "")
        if predicate and predicate.value:
            column.role, column.predicate, column.type = VALUES, predicate.name, predicate.value
        elif role in _ABOUT_A_ROW - taken:
            column.role = role
            taken.add(role)
        elif (role == "value" and "subject" in free) or (name in _VALUE_WORDS and _PREDICATE_WORDS & free.keys()):
            raise Invalid(_("With one claim a row, the file needs the column “%s”.") % "predicate")
        else:
            column.role, column.predicate = VALUES, predicate.name if predicate else column.heading
