"""Reads JSON Lines. A row is an observation, or one flat claim."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _
from pydantic_core import from_json

from governance.inputs import ClaimIn, ObservationIn, validated
from graph.errors import Invalid, Refusal, TooLarge
from graph.text import fold_identifier

_ENTITY_PARTS = {f"{role}_{part}": (role, part) for role in ("subject", "value") for part in ("type", "key")}
FIELDS = {fold_identifier(name): name for name in (*ObservationIn.model_fields, *ClaimIn.model_fields, *_ENTITY_PARTS)}
_OBSERVATION_FIELDS, _CLAIM_FIELDS = frozenset(ObservationIn.model_fields), frozenset(ClaimIn.model_fields)


class Row(NamedTuple):
    place: str
    size: int
    content: ObservationIn | Refusal
    # What the file calls its value, if not "value".
    heading: str = ""

    def worded(self, refusal: Refusal) -> Refusal:
        """In the file's terms. A row with one claim need not be told which."""
        if isinstance(self.content, ObservationIn) and len(self.content.claims) == 1:
            refusal = flat_refusal(refusal)
        return type(refusal)(refusal.message, self.heading) if self.heading and refusal.field == "value" else refusal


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


def checked(data: Any) -> ObservationIn | Refusal:
    try:
        return validated(ObservationIn, _as_observation(data) if isinstance(data, dict) else data)
    except Refusal as refusal:
        return flat_refusal(refusal) if isinstance(data, dict) and "claims" not in data else refusal


def flat_refusal(refusal: Refusal) -> Refusal:
    """Names the field as a flat row does."""
    field = refusal.field and refusal.field.removeprefix("claims[0].")
    return type(refusal)(refusal.message.replace("claims[0].", ""), field)


def _as_observation(data: dict[str, Any]) -> dict[str, Any]:
    if data.keys() <= _OBSERVATION_FIELDS:
        return data
    row = {FIELDS.get(fold_identifier(name), name): value for name, value in data.items()}
    if len(row) < len(data):
        raise Invalid(_("A field is given twice, in different spellings."))
    if "claims" in row or _CLAIM_FIELDS.isdisjoint(row):
        return row
    claim = {name: row.pop(name) for name in _CLAIM_FIELDS.intersection(row)}
    if isinstance(claim.get("subject"), str | int):
        claim["subject"] = {"name": claim["subject"]}
    for name, (role, part) in _ENTITY_PARTS.items():
        if given := row.pop(name, None):
            entity = claim.get(role)
            claim[role] = (entity if isinstance(entity, dict) else {"name": entity}) | {part: given}
    return row | {"claims": [claim]}
