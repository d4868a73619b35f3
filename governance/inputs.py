"""What callers send. Unknown fields are refused: a misspelt `inferred` must not pass as evidence."""

import math
from typing import Annotated, Any, Literal, TypeVar
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError as DjangoValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    WrapValidator,
    model_validator,
)
from pydantic_core import to_json

from graph.errors import refusal_for

MAX_BATCH = MAX_CLAIMS = 1000
_NO_NUL = r"^[^\x00]*$"

Text = Annotated[str, StringConstraints(pattern=_NO_NUL)]
OptionalName = Annotated[str, StringConstraints(strip_whitespace=True, max_length=500, pattern=_NO_NUL)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500, pattern=_NO_NUL)]
Names = Annotated[list[Name], Field(max_length=10_000)]
Why = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000, pattern=_NO_NUL)]
Time = Annotated[OptionalName, Field(description="ISO 8601. Without an offset, it is in the base's time zone.")]
Budget = Annotated[int, Field(ge=0, le=10**9)]


def _email(address: str) -> str:
    try:
        validate_email(address)
    except DjangoValidationError:
        raise ValueError(_("“%(address)s” is not an email address") % {"address": address}) from None
    return address.lower()


def _time_zone(name: str) -> str:
    if name not in available_timezones():
        raise ValueError(_("“%(name)s” is not a time zone such as Asia/Shanghai") % {"name": name})
    return name


Email = Annotated[Name, Field(max_length=254), AfterValidator(_email)]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, data: Any) -> Any:
        if type(data) is dict and None in data.values():
            return {name: value for name, value in data.items() if value is not None}
        return data


_I = TypeVar("_I", bound=Input)


def validated(schema: type[_I], data: Any) -> _I:
    try:
        return schema.model_validate(data)
    except ValidationError as error:
        raise refusal_for(error.errors()) from None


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


class Reference(Input):
    source: Name
    ref: Name


class ObservationIn(Reference):
    author: OptionalName = ""
    unverified: bool = Field(False, description="Nobody checked who the author is, so it is no owner's word.")
    audience: Names = Field(default_factory=list)
    said_at: Time = ""
    text: Text = ""
    derived_from: list[Reference] = Field(default_factory=list, max_length=1000)
    revises: Reference | None = None
    claims: list[ClaimIn] = Field(default_factory=list, max_length=MAX_CLAIMS)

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


class ReasonIn(Input):
    why: Why = ""


NO_REASON = ReasonIn(why="")


class CorrectionIn(ReasonIn):
    value: OneValue


class StatementIn(CorrectionIn):
    entity: OptionalName = Field("", description="The subject's id. For a new entity, give `subject` instead.")
    subject: MentionIn | None = None
    predicate: Name
    valid_from: Time = ""
    valid_to: Time = ""
    ends: bool = Field(False, description="The value no longer holds, from `valid_from` or from now.")


class RuleIn(ReasonIn):
    source: OptionalName = ""
    imported: OptionalName = Field("", alias="import")
    weighing: bool = Field(False, description="Let the weighing settle conflicts where it is sure.")
    predicates: Annotated[Names, Field(min_length=1), BeforeValidator(lambda p: [p] if p == "*" else p)] = ["*"]
    prevails: bool = Field(False, description="Its claims win against third parties.")
    preview: bool = False


class RetractionIn(ReasonIn):
    observation: OptionalName = ""
    imported: OptionalName = Field("", alias="import")
    source: OptionalName = Field("", description="The source's key.")
    token: OptionalName = ""
    preview: bool = False


class AddressIn(Input):
    email: Email


class MemberIn(AddressIn):
    role: Literal["viewer", "editor", "admin"] = "viewer"
    owns: Names = []
    handles: Names = []


class PredicateIn(Input):
    name: Name
    value: Literal["text", "number", "date", "boolean", "entity"] = "text"
    many: bool | None = None
    aliases: Names = []
    identifies: bool = False
    transitive: bool = False
    inverse: OptionalName = ""


class SourceIn(Input):
    key: Name
    vouches: bool = False
    settles: Names = []
    copies: Names = []
    unrecorded: bool = False
    hand_entered: bool = False
    date_order: Annotated[Literal["", "DMY", "MDY", "YMD"], BeforeValidator(lambda order: str(order).upper())] = ""


class SetupIn(Input):
    """Only the fields that are given change."""

    name: Name | None = None
    time_zone: Annotated[Name, AfterValidator(_time_zone)] = "UTC"
    daily_model_calls: Budget = 2000
    daily_second_look_calls: Budget = 300
    daily_extraction_calls: Budget = 2000
    preset: Literal["software", "purchasing", "crm"] | None = Field(
        None, description="Adds the preset's predicates and sources that the base lacks. It is not stored."
    )
    members: list[MemberIn] = Field([], max_length=10_000)
    predicates: list[PredicateIn] = Field([], max_length=10_000)
    sources: list[SourceIn] = Field([], max_length=10_000)


class TokenIn(Input):
    agent: Name | None = None
    sources: Names = []
    speaks_for: Email | None = None
    reads_pending: bool = False
    person: Email | None = None
