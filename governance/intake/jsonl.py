"""Reads JSON Lines. A row is an observation, or one flat claim."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _
from pydantic_core import from_json

from governance.intake.row import Row, checked
from graph.errors import Invalid, Refusal, TooLarge


class Line(NamedTuple):
    place: str
    size: int
    data: Any  # what its JSON holds, or a Refusal


def read_rows(path: Path) -> Iterator[Row]:
    for place, size, data in read_lines(path):
        yield Row(place, size, data if isinstance(data, Refusal) else checked(data))


def read_lines(path: Path) -> Iterator[Line]:
    """Holds one line at a time, and no more of it than a request may carry."""
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    with path.open(encoding="utf-8-sig", errors="surrogateescape") as file:
        for number, line in enumerate(iter(lambda: file.readline(limit + 1), ""), 1):
            size, refusal = len(line), None
            if size > limit:
                while line and not line.endswith("\n"):
                    size += len(line := file.readline(limit))
                refusal = TooLarge(_("A row holds at most %s MB.") % (limit // 2**20))
            elif line.isspace():
                continue
            yield Line(f"{path}, line {number}", size, refusal or _parse(line))


def _parse(line: str) -> Any:
    try:
        return from_json(line.encode(), allow_inf_nan=False)
    except UnicodeError:
        return Invalid(_("This is not UTF-8. Save the file in that encoding."))
    except ValueError as error:
        return Invalid(_("This is not one JSON object on one line: %s") % str(error).replace("line 1 ", ""))
