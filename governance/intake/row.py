"""What the reader of any format gives: an observation or a refusal, with its place in the file."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from governance.inputs import ClaimIn, ObservationIn, validated
from graph.errors import Invalid, Refusal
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


def checked(data: Any) -> ObservationIn | Refusal:
    """Takes an observation, or one flat claim."""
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
