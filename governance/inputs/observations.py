"""What agents write."""

import math
from typing import Annotated, Any

from django.utils.translation import gettext as _
from pydantic import BeforeValidator, Field, WrapValidator
from pydantic_core import PydanticKnownError, to_json

from governance.inputs.base import Input, Name, Names, OptionalName, Text, Time

MAX_BATCH = MAX_CLAIMS = 1000


class MentionIn(Input):
    name: Name
    type: OptionalName = ""
    key: OptionalName = Field("", description="The source's own id for the entity.")

    @property
    def wording(self) -> tuple[str, str, str]:
        return self.name, self.type, self.key


Value = str | bool | int | float | MentionIn


def _one_value(value: Any, _union: Any) -> Any:
    """A plain union would report one error for each kind that the value is not."""
    if type(value) is str and "\0" not in value:
        return value
    if isinstance(value, (dict, MentionIn)):
        return MentionIn.model_validate(value)
    if not isinstance(value, (str, int, float)) or (isinstance(value, float) and not math.isfinite(value)):
        raise ValueError(_("Give one text, number, boolean or entity; several values are several claims"))
    if isinstance(value, str):
        raise ValueError(_("Text cannot hold the NUL character"))
    return value


OneValue = Annotated[Value, WrapValidator(_one_value)]


class ClaimIn(Input):
    subject: MentionIn
    predicate: Name
    value: OneValue
    quote: Text = Field("", description="The words of the text that the claim rests on.")
    valid_from: Time = ""
    valid_to: Time = ""
    inferred: bool = Field(False, description="The agent concluded it; nobody said it.")
    ends: bool = Field(False, description="The value no longer holds.")


def _counted_first(claims: Any) -> Any:
    """Too many are refused as such, even if the first is invalid."""
    if type(claims) is list and len(claims) > MAX_CLAIMS:
        raise PydanticKnownError("too_long", {"field_type": "List", "max_length": MAX_CLAIMS, "actual_length": None})
    return claims


Claims = Annotated[list[ClaimIn], Field(max_length=MAX_CLAIMS, fail_fast=True), BeforeValidator(_counted_first)]


class Reference(Input):
    source: Name
    ref: Name


class ObservationIn(Reference):
    author: OptionalName = ""
    unverified: bool = Field(False, description="Nobody checked who the author is, so it is no owner's word.")
    audience: Names = Field(default_factory=list)
    said_at: Time = ""
    text: Text = ""
    derived_from: list[Reference] = Field(default_factory=list, max_length=1000, fail_fast=True)
    revises: Reference | None = None
    claims: Claims = Field(default_factory=list)

    def content(self) -> str:
        """What a redelivery must repeat. Its digest is stored, so this layout must never change."""
        links = [(link.source, link.ref) if link else None for link in (self.revises, *self.derived_from)]
        claims = [
            (
                c.subject.wording,
                c.predicate,
                c.value.wording if type(c.value) is MentionIn else c.value,
                c.quote,
                c.valid_from,
                c.valid_to,
                c.inferred,
                c.ends,
            )
            for c in self.claims
        ]
        return to_json((self.author, self.audience, self.said_at, self.text, links, claims)).decode()
