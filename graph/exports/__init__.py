"""Writes a recorded export, a batch of facts at a time."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from graph.access import Caller
from graph.exports.contents import Batch, batches_of
from graph.exports.tables import as_csv, as_json_lines
from graph.exports.turtle import as_turtle
from graph.models import Departure
from graph.setup import Setup


class Format(NamedTuple):
    media_type: str
    extension: str
    write: Callable[[Setup, Departure, Iterable[Batch]], Iterator[str]]


FORMATS = {
    # It has no registered type, and clients that see "json" in one try to parse the whole as one document.
    "jsonl": Format("text/plain", "jsonl", as_json_lines),
    "csv": Format("text/csv", "csv", as_csv),
    "turtle": Format("text/turtle", "ttl", as_turtle),
}


def stream(caller: Caller, export: Departure) -> Iterator[bytes]:
    """With the evidence that this reader may see today."""
    written = FORMATS[export.format].write(caller.setup, export, batches_of(caller, export))
    return (text.encode() for text in written)
