"""Previews or loads a file that was sent to the server."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from django.conf import settings
from django.utils.translation import gettext as _

from governance.gate.interpreting import read_value
from governance.inputs import ObservationIn
from governance.intake.files import read_file
from governance.intake.importing import Summary, import_rows
from governance.intake.loading import Loading, Options, Report
from governance.intake.row import Row
from graph.access import Caller
from graph.errors import Invalid, Refusal
from graph.models import Role, Source
from graph.setup import Setup

SHOWN_VALUES, SHOWN_REFUSALS, SHOWN_LETTERS = 20, 100, 300


@dataclass(slots=True)
class Sample:
    place: str
    change: str  # new, revision or withdrawal
    subject: str = ""
    predicate: str = ""
    value: str = ""


@dataclass(slots=True)
class Refused:
    place: str
    message: str


@dataclass(slots=True)
class Upload:
    file: Report
    # The first observations as they are stored, and the first refusals.
    samples: list[Sample] = field(default_factory=list)
    refusals: list[Refused] = field(default_factory=list)
    refused: int = 0
    to_record: int = 0
    # None for a preview.
    loaded: Summary | None = None


def upload(caller: Caller, name: str, content: bytes, options: Options, *, preview: bool) -> Upload:
    if caller.role:
        caller.require(Role.EDITOR)
    name = PureWindowsPath(name).name
    if not (name.strip() and name.isprintable() and len(name) <= 255):
        raise Invalid(_("Give the file's name, such as orders.csv."), "name")
    loading = Loading(caller, name, options, is_upload=True, is_preview=preview)
    result = Upload(loading.report)

    def note(row: Row, refusal: Refusal | None) -> None:
        result.refused += bool(refusal)
        result.to_record += not refusal
        if refusal and len(result.refusals) < SHOWN_REFUSALS:
            result.refusals.append(Refused(row.place, str(refusal)))
        elif not refusal and isinstance(row.content, ObservationIn) and len(result.samples) < SHOWN_VALUES:
            result.samples.append(_sample(caller.setup, row.place, row.content))

    rows = _rows(content, loading)
    if preview:
        for row in rows:
            note(row, row.worded(row.content) if isinstance(row.content, Refusal) else None)
    else:
        # The reader has checked a person's right to each row. The ledger names them as the actor.
        writer = Caller(caller.setup, caller.actor) if caller.role else caller
        result.loaded = import_rows(writer, name, rows, on_row=note)
    return result


def _rows(content: bytes, loading: Loading) -> Iterator[Row]:
    with TemporaryDirectory(dir=settings.HOME, prefix="upload-") as folder:
        (path := Path(folder, "file")).write_bytes(content)
        yield from read_file(path, loading)


def _sample(setup: Setup, place: str, written: ObservationIn) -> Sample:
    if not (written.claims or written.text):
        return Sample(place, "withdrawal")
    change = "revision" if written.revises else "new"
    if not written.claims:
        return Sample(place, change, value=written.text[:SHOWN_LETTERS])
    claim = written.claims[0]
    predicate = setup.predicate(claim.predicate)
    kind = (predicate and predicate.value) or ("text" if isinstance(claim.value, str) else "entity")
    value = read_value(claim.value, kind, setup.source(written.source) or Source()).text
    return Sample(
        place, change, claim.subject.name, predicate.name if predicate else claim.predicate, value[:SHOWN_LETTERS]
    )
