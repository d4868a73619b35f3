"""Opens a file as text, in the encoding that it or its user states."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import TextIO

from django.utils.translation import gettext as _
from webencodings import Encoding, iter_decode

from graph.errors import Invalid


@contextmanager
def open_text(path: Path, encoding: str) -> Iterator[TextIO]:
    if not path.is_file():
        raise Invalid(_("This format cannot be read from a pipe. Save it as a file."))
    named = Encoding(encoding or "utf-8", codecs.lookup(encoding or "utf-8"))
    message = _("This is not text in %s. Save it as UTF-8, or name its encoding, as in --encoding cp1252.")
    with path.open("rb") as file, TemporaryFile("w+", encoding="utf-8") as text:
        try:
            text.writelines(iter_decode(iter(file.read1, b""), named, "strict")[0])
        except UnicodeError:
            raise Invalid(message % named.name.upper()) from None
        text.seek(0)
        if "\0" in text.read(1000):
            raise Invalid(message % named.name.upper())
        text.seek(0)
        yield text
