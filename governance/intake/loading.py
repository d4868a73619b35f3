"""What the reader of a file is told, and what it tells of the file."""

import codecs
import re
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Annotated, Literal

from django.utils.translation import gettext as _
from pydantic import AfterValidator, BeforeValidator, Field

from governance.inputs import Input, OptionalName
from graph.access import Caller

# What browsers and file managers add to the name of a second copy.
_COPY = re.compile(r"(?: ?\(\d{1,2}\)| - Copy| copy(?: \d)?)+$")


def _encoding(name: str) -> str:
    try:
        "".encode(name or "utf-8")
    except (LookupError, UnicodeError):
        raise ValueError(_("“%s” is not an encoding such as cp1252 or gb18030.") % name) from None
    return name and codecs.lookup(name).name


class Options(Input):
    """How to read a file. An ordinary one needs none."""

    source: OptionalName = Field("", description="the source of rows that name none (default: the file's name)")
    subject: OptionalName = Field("", description="the column that names each row's entity")
    key: OptionalName = Field("", description="the column that tells entities of one name apart")
    type: OptionalName = Field("", description="the type of the entities, such as order")
    sheet: OptionalName = Field("", description="the sheet of a workbook")
    date_order: Annotated[Literal["", "DMY", "MDY"], BeforeValidator(lambda order: str(order).upper())] = Field(
        "", description="how 06/10/2026 is meant: DMY or MDY"
    )
    decimal: Literal["", ".", ","] = Field("", description="the decimal mark: a point or a comma")
    encoding: Annotated[OptionalName, AfterValidator(_encoding)] = Field(
        "", description="the encoding of a text that is not Unicode, such as cp1252"
    )
    format: OptionalName = Field("", description="the format, if the name does not tell it, such as csv or md")
    complete: bool = Field(False, description="the file is whole: withdraw the source's rows that it no longer has")


@dataclass(slots=True)
class Column:
    heading: str
    # A field of a flat claim, or "predicate value" for a predicate's column, "row number", or empty with no heading.
    role: str
    predicate: str = ""
    type: str = ""


@dataclass(slots=True)
class Report:
    """It is final once all the file's rows have been read."""

    layout: Literal["", "claims", "entities", "document"] = ""
    sources: list[str] = field(default_factory=list)
    sheet: str = ""
    separator: str = ""
    decimal: str = ""
    header_row: int | None = None
    columns: list[Column] = field(default_factory=list)
    undeclared: list[str] = field(default_factory=list)
    # The columns that could hold the subjects as well as the one that was taken.
    other_subjects: list[str] = field(default_factory=list)
    # The rows that were taken to lack their last cells, though they could lack others.
    doubtful_short_rows: int = 0
    rows: dict[str, int] = field(default_factory=lambda: dict.fromkeys(("new", "changed", "unchanged", "refused"), 0))
    values: dict[str, int] = field(default_factory=lambda: dict.fromkeys(("unchanged", "withdrawn", "absent"), 0))


@dataclass(slots=True)
class Loading:
    caller: Caller
    name: str
    options: Options = field(default_factory=Options)
    # An upload is bounded, and is checked in full as it is read, so that its preview can count the refusals.
    is_upload: bool = False
    is_preview: bool = False
    report: Report = field(default_factory=Report)
    # Translated once, since every row is given its place.
    _row: str = field(default_factory=lambda: _("%(file)s, row %(number)s"), init=False)
    _line: str = field(default_factory=lambda: _("%(file)s, line %(number)s"), init=False)

    @property
    def source(self) -> str:
        stem = PurePath(self.name).stem
        return self.options.source or _COPY.sub("", stem).strip() or stem

    def place(self, number: int) -> str:
        return (self._row if self.report.sheet else self._line) % {"file": self.name, "number": number}
