"""Chooses a file's reader by its name."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path, PurePath

from django.utils.translation import gettext as _

from governance.intake.documents import read_document
from governance.intake.jsonl import read_rows
from governance.intake.loading import Loading
from governance.intake.mail.files import read_eml, read_mbox
from governance.intake.memory import is_memory, read_memory
from governance.intake.row import Row
from governance.intake.sheets.delimited import is_tabbed
from governance.intake.sheets.reading import read_csv, read_xlsx
from graph.errors import Invalid, Refusal

# A reader refuses one row by giving a refusal in its place, and the whole file by raising one.
Reader = Callable[[Path, Loading], Iterator[Row]]
# The source of all mail, since two messages are no more independent for being saved in two files.
_MAIL = "mail"


def _read_txt(path: Path, loading: Loading) -> Iterator[Row]:
    return (read_csv if is_tabbed(path, loading) else read_document)(path, loading)


def _read_json(path: Path, loading: Loading) -> Iterator[Row]:
    return read_memory(path, loading) if is_memory(path) else read_rows(path)


# These ask `sources.admit` about all that they give, so they can be open to people.
UPLOAD_READERS: dict[str, Reader] = {
    **dict.fromkeys(("csv", "tsv", "tab"), read_csv),
    **dict.fromkeys(("xlsx", "xlsm"), read_xlsx),
    **dict.fromkeys(("md", "markdown", "text"), read_document),
    "txt": _read_txt,
}
READERS: dict[str, Reader] = {
    **UPLOAD_READERS,
    **dict.fromkeys(("jsonl", "ndjson", "json", ""), _read_json),
    "eml": lambda path, loading: read_eml(path, loading.options.source or _MAIL),
    "mbox": lambda path, loading: read_mbox(path, loading.options.source or _MAIL),
}


def _format(loading: Loading) -> str:
    return (loading.options.format or PurePath(loading.name).suffix).lower().removeprefix(".")


def read_file(path: Path, loading: Loading) -> Iterator[Row]:
    readers = UPLOAD_READERS if loading.is_upload else READERS
    if (kind := _format(loading)) not in readers:
        message = _("This format cannot be read. Save the file as one of these, or name its format: %s.")
        raise Invalid(message % ", ".join(filter(None, readers)))
    return readers[kind](path, loading)


def read_files(loadings: dict[Path, Loading]) -> list[Iterator[Row]]:
    """A file that is refused costs no other."""
    documents = Counter(
        path.name for path, loading in loadings.items() if READERS.get(_format(loading)) is read_document
    )

    def rows(path: Path, loading: Loading) -> Iterator[Row]:
        try:
            if documents[path.name] > 1:
                raise Invalid(
                    _("Another document has this name, and one would revise the other. Load each with a source.")
                )
            yield from read_file(path, loading)
        except Refusal as refusal:
            yield Row(loading.name, 0, refusal)

    return [rows(path, loading) for path, loading in loadings.items()]
