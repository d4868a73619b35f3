"""What editors send with a decision."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from governance.inputs.base import Input, Name, Names, OptionalName, Time, Why
from governance.inputs.observations import MentionIn, OneValue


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
