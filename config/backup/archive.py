"""The file: a ZIP archive with a manifest, and for each table a member with one JSON array a row."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from io import BufferedReader, BufferedWriter
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import AwareDatetime, BaseModel, Field
from pydantic_core import to_json

from graph.errors import Invalid

FORMAT = 1
_MANIFEST = "ratifact-backup.json"
# Far beyond what Ratifact writes. They bound the memory that a foreign file can take.
_MANIFEST_BYTES, _ROW_BYTES = 2**22, 2**28
# What `zipfile` raises depends on which byte is wrong. Pydantic's error is a ValueError.
_UNREADABLE = (BadZipFile, EOFError, KeyError, OSError, RuntimeError, ValueError, zlib.error)


class Contents(BaseModel):
    columns: list[str]
    rows: int
    last_id: int | None = Field(description="The last that the database issued. Its row may be gone.")


class _AnyManifest(BaseModel):
    """What every format has."""

    format: int


class Manifest(_AnyManifest):
    release: str
    taken_at: AwareDatetime
    migrations: list[tuple[str, str]]
    tables: dict[str, Contents]
    secret_key: str | None

    @property
    def rows(self) -> int:
        return sum(contents.rows for contents in self.tables.values())


def _member(table: str) -> str:
    return f"tables/{table}.jsonl"


def new_archive(file: BinaryIO) -> ZipFile:
    return ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1)


def write_rows(archive: ZipFile, table: str, rows: Iterable[Sequence[Any]]) -> int:
    """Gives their number."""
    count = 0
    with BufferedWriter(archive.open(_member(table), "w", force_zip64=True)) as member:
        for row in rows:
            member.write(to_json(row) + b"\n")
            count += 1
    return count


def write_manifest(archive: ZipFile, manifest: Manifest) -> None:
    archive.writestr(_MANIFEST, manifest.model_dump_json(indent=2))


@contextmanager
def open_archive(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Checks every member against its checksum first."""
    with path.open("rb") as file:
        try:
            archive = ZipFile(file)
            manifest = _manifest_of(archive)
            if archive.testzip() or not set(map(_member, manifest.tables)) <= set(archive.namelist()):
                raise BadZipFile
        except _UNREADABLE as error:
            raise Invalid("The file is not a Ratifact backup, or it is cut short or damaged.") from error
        yield archive, manifest


def _manifest_of(archive: ZipFile) -> Manifest:
    with archive.open(_MANIFEST) as member:
        written = member.read(_MANIFEST_BYTES)
    if (version := _AnyManifest.model_validate_json(written).format) > FORMAT:
        raise Invalid(f"The backup has format {version}, and this release reads format {FORMAT}. Upgrade Ratifact.")
    return Manifest.model_validate_json(written)


def read_lines(archive: ZipFile, table: str) -> Iterator[bytes]:
    with BufferedReader(archive.open(_member(table))) as member:  # type: ignore[type-var]  # it has what the buffer calls
        yield from iter(partial(member.readline, _ROW_BYTES), b"")
