"""Reads a text or Markdown file as one observation with no claims, which waits for extraction."""

from collections.abc import Iterator
from pathlib import Path, PurePath

from django.conf import settings
from django.utils.translation import gettext as _

from governance.intake.decoding import open_text
from governance.intake.loading import Loading
from governance.intake.revising import Item, Reviser
from governance.intake.row import Row, checked
from governance.intake.sources import admit, introduce
from graph.errors import Invalid, TooLarge


def read_document(path: Path, loading: Loading) -> Iterator[Row]:
    limit, source = settings.DATA_UPLOAD_MAX_MEMORY_SIZE, loading.source
    if path.stat().st_size > limit:
        raise TooLarge(_("A document holds at most %s MB.") % (limit // 2**20))
    with open_text(path, loading.options.encoding) as file:
        text = file.read().strip()
    if not text:
        raise Invalid(_("The file is empty."))
    admit(loading.caller, source, "")
    loading.report.layout, ref, reviser = "document", f"file:{PurePath(loading.name).name}", Reviser(loading)
    introduce(loading, [source])
    row = Row(loading.name, len(text), checked({"source": source, "ref": ref, "text": text}))
    yield from reviser.changes([[Item(source, ref, loading.name, [row])]])
