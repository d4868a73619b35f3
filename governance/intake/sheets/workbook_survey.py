"""One quick pass over a workbook's XML. It enforces the limits, and finds what openpyxl's streaming mode leaves out."""

from collections import defaultdict
from pathlib import Path
from typing import NoReturn
from xml.parsers import expat
from zipfile import ZipFile

from django.utils.translation import gettext as _
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.worksheet.cell_range import CellRange

from governance.intake.sheets.table import MAX_COLUMNS
from graph.errors import Invalid, TooLarge

MAX_UNPACKED, MAX_PACKING, MAX_PARTS, MAX_DEPTH, MAX_ROWS, MAX_CELLS = 100 * 2**20, 100, 1000, 50, 2**20, 10**7


class Survey:
    """Of one part. A part that is not a sheet has no cells."""

    def __init__(self) -> None:
        self.is_sheet = False
        self.last_row = self.last_column = 0
        self.uncalculated: set[tuple[int, int]] = set()
        self.merged: dict[int, list[CellRange]] = defaultdict(list)  # by first row
        self._depth = self._row = self._column = self._merged_columns = 0
        self._inside, self._is_text = "", False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        self._inside = tag = tag.rpartition(":")[2]
        if tag == "c":
            named = attributes.get("r")
            self._column = coordinate_to_tuple(named)[1] if named else self._column + 1
            self._is_text = attributes.get("t") == "str"
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
        elif tag == "f" and self._depth == 5 and self._column:
            self.uncalculated.add((self._row, self._column))
            self._extend()
        elif tag == "v" and self._is_text:
            # The result of a formula may be the empty text.
            self.uncalculated.discard((self._row, self._column))
        elif tag == "worksheet":
            self.is_sheet = True
        elif tag == "mergeCell":
            merged = CellRange(attributes["ref"])
            self.merged[merged.min_row].append(merged)
            self._merged_columns += merged.size["columns"]
        if self._depth > MAX_DEPTH:
            raise TooLarge(_("The workbook's XML is nested more than %s deep.") % MAX_DEPTH)
        if self._row > MAX_ROWS or self._merged_columns > MAX_CELLS:
            self._too_large()

    def end(self, tag: str) -> None:
        self._depth -= 1
        self._inside = ""

    def text(self, text: str) -> None:
        if self._inside in ("v", "t") and self._column:
            self.uncalculated.discard((self._row, self._column))
            self._extend()

    def _extend(self) -> None:
        self.last_row, self.last_column = max(self.last_row, self._row), max(self.last_column, self._column)
        if self.last_column > MAX_COLUMNS or self.last_row * self.last_column > MAX_CELLS:
            self._too_large()

    def _too_large(self) -> NoReturn:
        message = _("A sheet spans at most %(rows)s rows, %(columns)s columns and %(cells)s cells.")
        raise TooLarge(message % {"rows": f"{MAX_ROWS:,}", "columns": f"{MAX_COLUMNS:,}", "cells": f"{MAX_CELLS:,}"})


def _refuse_doctype(*declaration: object) -> NoReturn:
    raise Invalid(_("The workbook's XML declares a document type, which no spreadsheet program writes."))


def survey_parts(path: Path) -> dict[str, Survey]:
    with ZipFile(path) as archive:
        parts = archive.infolist()
        # zipfile never unpacks more than a part declares.
        allowed = min(MAX_UNPACKED, MAX_PACKING * path.stat().st_size)
        if len(parts) > MAX_PARTS or sum(part.file_size for part in parts) > allowed:
            message = _(
                "A workbook unpacks to at most %(size)s MB, %(times)s times its size, and %(parts)s parts. "
                "Save the sheet as CSV."
            )
            raise TooLarge(message % {"size": MAX_UNPACKED // 2**20, "times": MAX_PACKING, "parts": MAX_PARTS})
        surveys = {part.filename: Survey() for part in parts}
        for name, survey in surveys.items():
            parser = expat.ParserCreate()
            parser.StartElementHandler, parser.EndElementHandler = survey.start, survey.end
            parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = survey.text, _refuse_doctype
            try:
                parser.Parse(archive.read(name), True)
            except expat.ExpatError:
                # Pictures are parts too, and a part's name does not tell what it is.
                if survey.is_sheet:
                    raise
        return surveys
