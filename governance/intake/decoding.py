"""Opens a file as text, in the encoding that it or its user states."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from django.utils.translation import gettext as _

from graph.errors import Invalid


@contextmanager
def open_text(path: Path, encoding: str) -> Iterator[TextIO]:
    if not path.is_file():
        raise Invalid(_("This format cannot be read from a pipe. Save it as a file."))
    with path.open("rb") as file:
        marked = file.read(2) in (BOM_UTF16_LE, BOM_UTF16_BE)
    encoding = "utf-16" if marked else encoding or "utf-8"
    try:
        with path.open(encoding="utf-8-sig" if encoding == "utf-8" else encoding) as text:
            if "\0" in text.read(1000):
                raise UnicodeError
            text.seek(0)
            yield text
    except UnicodeError:
        message = _("This is not text in %s. Save it as UTF-8, or name its encoding, as in --encoding cp1252.")
        raise Invalid(message % encoding.upper()) from None
