"""Reads .eml and mbox files."""

import mailbox
import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from governance.intake.mail.reading import read_message
from governance.intake.row import Row
from graph.errors import Invalid, Refusal

_MBOX_START = re.compile(rb"(From [^\r]*\r?\n)?")


def read_eml(path: Path, source: str) -> Iterator[Row]:
    with path.open("rb") as file:
        yield from _rows(str(path), file.read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1), source)


def read_mbox(path: Path, source: str) -> Iterator[Row]:
    """Holds one message at a time."""
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1
    with path.open("rb") as file:
        if not _MBOX_START.fullmatch(file.readline(1000)):
            message = _("This is not an mbox: that starts with “From ” and ends lines with LF. Name one message .eml.")
            yield Row(str(path), 0, Invalid(message))
            return
    with closing(mailbox.mbox(path, create=False)) as box:
        for key in box.iterkeys():
            raw = box.get_file(key).read(limit)
            if len(raw) < limit:  # The format escapes a line that starts with "From ", and it is no quote.
                raw = re.sub(rb"(?m)^>(>*From )", rb"\1", raw)
            yield from _rows(f"{path}, message {int(key) + 1}", raw, source)


def _rows(place: str, raw: bytes, source: str) -> list[Row]:
    try:
        return [Row(place, 0 if n else len(raw), one) for n, one in enumerate(read_message(raw, source))]
    except Refusal as refusal:
        return [Row(place, len(raw), refusal)]
