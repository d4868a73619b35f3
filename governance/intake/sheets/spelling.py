"""Rewrites a cell's number or date so that it means the same to the write gate as it did in its file."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from governance.intake.sheets.table import Cell, text_of
from governance.language.dates import as_full_date, read_date

_NUMBERS = {
    mark: re.compile(rf"[-+(]?(?:\d+|[1-9]\d{{0,2}}(?:[{group} '’\xa0\u202f]\d{{3}})+)(?:[{mark}]\d+)?\)?")
    for mark, group in (".,", ",.")
}
_GROUPING = re.compile(r"[^-+()\d]")
_THREE_DECIMALS = re.compile(r"\.\d{3}(?!\d)")
# Their words follow the program's language: #REF! is #BEZUG! in German.
_ERROR = re.compile(r"#(?:N/A|NV|[A-ZÄÖÜ/0]{3,}[!?]|####.*)")
_YEAR_LAST = re.compile(r"\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d")
# How Excel shows, and saves as CSV, a number of twelve digits or more.
_SHORTENED = re.compile(r"\d(?:[.,]\d+)?E\+(?:1[1-9]|[2-9]\d)")
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')
_CLOCK = re.compile(r"(.+?),? (\d\d?):(\d\d(?::\d\d)?)")


def _marks_that_fit(text: str) -> list[str]:
    return [mark for mark, number in _NUMBERS.items() if number.fullmatch(text)]


def decimal_mark(numbers: Iterable[Cell]) -> str:
    """The mark that a file's numbers show, if some can be read only one way and those all agree."""
    fits = (_marks_that_fit(cell) for cell in numbers if isinstance(cell, str))
    marks = {fit[0] for fit in fits if len(fit) == 1}
    return marks.pop() if len(marks) == 1 else ""


def has_decimal_comma(text: str) -> bool:
    return "," in text and bool(_NUMBERS[","].fullmatch(text))


def plain(cell: Cell) -> str:
    """Raises ValueError for what a spreadsheet put in the place of a value."""
    text = cell if isinstance(cell, str) else text_of(cell)
    if text[:1] not in "=#" and "E+" not in text:
        return text
    if kept := _KEPT_AS_TEXT.fullmatch(text):
        return kept[1]
    if _ERROR.fullmatch(text):
        raise ValueError(_("“%s” is a spreadsheet's error, not a value.") % text)
    if _SHORTENED.fullmatch(text):
        raise ValueError(_("A spreadsheet has shortened a long number to “%s”. Write all its digits.") % text)
    return text


@dataclass(frozen=True, slots=True)
class Spelling:
    decimal: str
    date_order: str
    # Where commas separate the cells, 40,000 is forty thousand, as it is in JSON.
    separator: str
    # The undeclared predicates that have a value with a decimal comma, so that 40.000 is a number there too.
    numeric: Collection[str]

    def value(self, cell: Cell, kind: str) -> str:
        text = plain(cell)
        if kind == "number":
            return self._number(text, self.decimal if isinstance(cell, str) else ".")
        if kind == "date":
            return read_date(text, self.date_order).isoformat() if self.date_order else text
        return text

    def undeclared(self, cell: Cell, predicate: str, *, dates: bool) -> str:
        """It keeps its text, but not a spelling that its later type would misread."""
        text = plain(cell)
        is_number = isinstance(cell, str) and ("," in text or predicate in self.numeric)
        if self.decimal == "," and is_number and _NUMBERS[","].fullmatch(text):
            return _with_point(text, ",")
        if not dates or ":" in text:
            return text
        day = (read_date if _YEAR_LAST.fullmatch(text) else as_full_date)(text, self.date_order)
        return day.isoformat() if day else text

    def time(self, cell: Cell) -> str:
        text = plain(cell)
        if text[4:5] != "-" and (clock := _CLOCK.fullmatch(text)):
            return f"{read_date(clock[1], self.date_order)}T{clock[2]:0>2}:{clock[3]}"
        return read_date(text, self.date_order).isoformat() if self.date_order and ":" not in text else text

    def _number(self, text: str, mark: str) -> str:
        if text.isdecimal() or not (fits := _marks_that_fit(text)):
            return text
        if mark and mark not in fits:
            message = _("“%(value)s” is not a number with the decimal mark “%(mark)s”.")
            raise ValueError(message % {"value": text, "mark": mark})
        if not mark and len(fits) > 1 and ("." in text or ("," in text and self.separator not in ("", ","))):
            message = _("“%s” is ambiguous: its mark may set off decimals or thousands. Name it, with --decimal.")
            raise ValueError(message % text)
        # A fourth decimal tells the gate that the point sets off no thousands.
        return _THREE_DECIMALS.sub(r"\g<0>0", _with_point(text, mark or fits[0]))


def _with_point(text: str, mark: str) -> str:
    return ".".join(_GROUPING.sub("", part) for part in text.split(mark))
