"""What admins send to set a base up."""

from typing import Annotated, Literal
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError as DjangoValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _
from pydantic import AfterValidator, BeforeValidator, Field

from governance.inputs.base import Input, Name, Names, OptionalName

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
    members: list[MemberIn] = Field([], max_length=10_000, fail_fast=True)
    predicates: list[PredicateIn] = Field([], max_length=10_000, fail_fast=True)
    sources: list[SourceIn] = Field([], max_length=10_000, fail_fast=True)


class TokenIn(Input):
    agent: Name | None = None
    sources: Names = []
    speaks_for: Email | None = None
    reads_pending: bool = False
    person: Email | None = None
