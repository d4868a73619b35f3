"""The formats with one row a fact."""

import csv
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from io import StringIO

from pydantic_core import to_json

from graph.exports.contents import Batch, Exported
from graph.models import Departure, ValueKind
from graph.setup import Setup

_FACT_COLUMNS = [
    "id",
    "subject_id",
    "subject",
    "predicate",
    "value",
    "value_id",
    "valid_from",
    "valid_to",
    "rule",
    "contested",
]
_EVIDENCE_COLUMNS = ["observation", "source", "author", "quote"]
# Spreadsheets skip leading space, and some read the full-width signs too.
_STARTS_A_FORMULA = re.compile(r"[\t\r\n]|\s*[-=+@－＝＋＠]")


def as_json_lines(setup: Setup, export: Departure, batches: Iterable[Batch]) -> Iterator[str]:
    for batch in batches:
        yield b"".join(to_json({**one.fact, "evidence": one.evidence}) + b"\n" for one in batch).decode()


def as_csv(setup: Setup, export: Departure, batches: Iterable[Batch]) -> Iterator[str]:
    yield ",".join([*_FACT_COLUMNS, "evidence_count", *_EVIDENCE_COLUMNS]) + "\r\n"
    for batch in batches:
        lines = StringIO()
        # All text is quoted, so that no other separator, such as a semicolon, starts a cell within it.
        csv.writer(lines, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, _cells(one)) for one in batch)
        yield lines.getvalue()


def _cells(exported: Exported) -> list[object]:
    stored, fact, evidence = exported
    value, first = fact["value"], dict(evidence[0]) if evidence else {}
    written = Decimal(stored.value) if stored.kind == ValueKind.NUMBER else stored.value
    return [
        fact["id"],
        fact["subject"]["id"],
        fact["subject"]["name"],
        fact["predicate"],
        *((value["name"], value["id"]) if isinstance(value, dict) else (written, "")),
        stored.valid_from.isoformat(),
        stored.valid_to.isoformat() if stored.valid_to else "",
        stored.rule,
        str(stored.contested).lower(),
        len(evidence),
        *(first.get(name) for name in _EVIDENCE_COLUMNS),
    ]


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _STARTS_A_FORMULA.match(cell) else cell
