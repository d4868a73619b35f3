"""Turns a sheet's rows into flat claims."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from pydantic_core import from_json

from governance.intake.loading import Column, Loading
from governance.intake.revising import Item
from governance.intake.row import Row, checked
from governance.intake.sheets.layout import VALUES, is_total
from governance.intake.sheets.refs import entity_ref, value_ref
from governance.intake.sheets.short_rows import ShortRows
from governance.intake.sheets.spelling import Spelling, plain
from governance.intake.sheets.table import Cell, Line
from graph.errors import Invalid
from graph.text import digest, fold

_VALUE_ROLES = VALUES, "value"
_ADDRESSES = re.compile(r'(?:"[^"]*"|[^,;\n])+')


def _unheaded(cell: Cell) -> None:
    raise ValueError(_("“%s” is in a column that has no heading.") % plain(cell)[:80])


def _json(cell: Cell) -> Any:
    try:
        return from_json(plain(cell))
    except ValueError:
        raise ValueError(_("Write this cell in JSON, as in a request.")) from None


def _audience(cell: Cell) -> Any:
    return _json(cell) if plain(cell).startswith("[") else _ADDRESSES.findall(plain(cell))


_READERS: dict[str, Callable[[Cell], Any]] = {
    "": _unheaded,
    "derived_from": _json,
    "revises": _json,
    "audience": _audience,
}


class Parsed(NamedTuple):
    number: int
    # All that is not a value, under the names of a flat claim.
    fields: dict[str, Any]
    values: list[Cell]
    # The heading, if one is to blame, and the cause.
    refusal: tuple[str | None, str] | None = None


class SheetRows:
    def __init__(self, loading: Loading, spelling: Spelling, sample: list[Line]) -> None:
        self.loading, self.spelling, self.setup = loading, spelling, loading.caller.setup
        self._columns, self._source = loading.report.columns, loading.source
        self._by_entity = loading.report.layout == "entities"
        self._may_total = self._by_entity and not loading.options.subject
        self._short_rows = ShortRows(sample, loading.report)
        self._spelling_of = cache(self._spelling_for)
        placed = list(enumerate(self._columns))
        self._value_places = [index for index, column in placed if column.role in _VALUE_ROLES]
        self._values = [self._columns[index] for index in self._value_places]
        self._fields = [
            (index, column, self._reader(column.role))
            for index, column in placed
            if column.role not in (*_VALUE_ROLES, "row number")
        ]

    def parse(self, line: Line) -> Parsed:
        fields: dict[str, Any] = {"source": self._source}
        heading = None
        cells = line.cells + [""] * (len(self._columns) - len(line.cells))
        try:
            if len(cells) > len(self._columns) and any(cell != "" for cell in cells[len(self._columns) :]):
                raise ValueError(
                    _("The row has more cells than the header. Put quotes around a cell with a separator.")
                )
            self._short_rows.check(line)
            for index, column, read in self._fields:
                if (cell := cells[index]) != "":
                    heading = column.heading
                    fields[column.role] = read(cell)
            heading = None
            if not (subject := fields.get("subject")):
                raise ValueError(_("The row names no subject."))
            if self._may_total and is_total(subject):
                raise ValueError(_("“%s” looks like a row of totals. Remove it, or name the subject column.") % subject)
        except ValueError as error:
            return Parsed(line.number, fields, [], (heading, str(error)))
        return Parsed(line.number, fields, [cells[index] for index in self._value_places])

    def _reader(self, role: str) -> Callable[[Cell], Any]:
        if role in ("said_at", "valid_from", "valid_to"):
            return self.spelling.time
        return _READERS.get(role, plain)

    def identity(self, row: Parsed) -> str:
        """Rows of one source with the same identity are about the same thing, in this file and in its next version."""
        fields = row.fields
        if ref := fields.get("ref"):
            return str(ref)
        entity = entity_ref(fields.get("subject_type", ""), fields["subject"], fields.get("subject_key", ""))
        if self._by_entity:
            return entity
        # What was said at another time, or by someone else, is another statement.
        occasion = fields.get("said_at"), fields.get("valid_from"), fold(fields.get("author", ""))
        return value_ref(entity, fields.get("predicate", "")) + (f"/{digest(*occasion)[:12]}" if any(occasion) else "")

    def items(self, identity: str, rows: list[Parsed]) -> list[Item]:
        first, place = rows[0].fields, self.loading.place(rows[0].number)
        if refusal := rows[0].refusal or self._ambiguity(rows):
            refused = [Row(self.loading.place(row.number), 0, Invalid(refusal[1], refusal[0])) for row in rows]
            return [Item("", "", place, refused)]
        if self._by_entity:
            return self._cells(identity, rows, place)
        predicate = self.setup.predicate(first.get("predicate", ""))
        kind, many = (predicate.value, predicate.many) if predicate else ("", None)
        claims = [self._claim(row, 0, kind, {"ref": identity}) for row in rows if row.values[0] != ""]
        # Another value of a list is no correction, unless a ref says so.
        replaces = "ref" in first or not many
        return [Item(first["source"], identity, place, claims, replaces, clears="ref" in first, signed=True)]

    def _cells(self, identity: str, rows: list[Parsed], place: str) -> list[Item]:
        first, items = rows[0].fields, []
        identifiers = [index for index, column in enumerate(self._values) if self._identifies(column)]
        # The identifier picks the entity, and a key brings the row's other cells to the same one.
        tie = {"subject_key": first.get("subject_key") or fold(first["subject"])} if identifiers else {}
        for index in dict.fromkeys([*identifiers, *range(len(self._values))]):
            column = self._values[index]
            more = {"ref": value_ref(identity, column.heading), "predicate": column.heading, **tie}
            claims = [self._claim(row, index, column.type, more) for row in rows if row.values[index] != ""]
            items.append(Item(first["source"], more["ref"], place, claims, signed=len(rows) > 1))
        return items

    def _identifies(self, column: Column) -> bool:
        return bool((predicate := self.setup.predicate(column.heading)) and predicate.identifies)

    def _ambiguity(self, rows: list[Parsed]) -> tuple[str | None, str] | None:
        if len(rows) == 1 or all(row[1:] == rows[0][1:] for row in rows[1:]):
            return None
        if "ref" in rows[0].fields:
            return "ref", _("Another row of the file has the same ref.")
        for index, column in enumerate(self._values if "subject_key" not in rows[0].fields else ()):
            is_id = self._identifies(column) or fold(column.heading) == "id"
            if is_id and len({row.values[index] for row in rows} - {""}) > 1:
                return column.heading, _("Rows with one name differ here. If they are namesakes, name it with --key.")
        return None

    def _claim(self, row: Parsed, index: int, kind: str, more: dict[str, str]) -> Row:
        place, column = self.loading.place(row.number), self._values[index]
        flat = {"subject_type": self.loading.options.type, **row.fields, **more}
        try:
            flat["value"] = value = self._value(row.values[index], kind, flat)
        except ValueError as error:
            return Row(place, 0, Invalid(str(error), column.heading))
        return Row(place, len(value) + len(flat.get("text", "")), checked(flat), column.heading)

    def _value(self, cell: Cell, kind: str, flat: dict[str, Any]) -> str:
        if kind:
            return self.spelling.value(cell, kind)
        # A flat claim's date stays as written, as it does in JSON Lines, unless a flag says how to read it.
        dates = self._by_entity or bool(self.spelling.date_order)
        return self._spelling_of(flat["source"]).undeclared(cell, flat.get("predicate", ""), dates=dates)

    def _spelling_for(self, key: str) -> Spelling:
        source = self.setup.source(key)
        return replace(self.spelling, date_order=self.spelling.date_order or (source.date_order if source else ""))
