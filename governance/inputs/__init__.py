"""What callers send."""

from governance.inputs.base import Input, Name, Names, OptionalName, Text, Time, validated
from governance.inputs.decisions import NO_REASON, CorrectionIn, ReasonIn, RetractionIn, RuleIn, StatementIn
from governance.inputs.observations import (
    MAX_BATCH,
    MAX_CLAIMS,
    ClaimIn,
    MentionIn,
    ObservationIn,
    OneValue,
    Reference,
    Value,
)
from governance.inputs.setup import AddressIn, Email, MemberIn, PredicateIn, SetupIn, SourceIn, TokenIn

__all__ = [
    "MAX_BATCH",
    "MAX_CLAIMS",
    "NO_REASON",
    "AddressIn",
    "ClaimIn",
    "CorrectionIn",
    "Email",
    "Input",
    "MemberIn",
    "MentionIn",
    "Name",
    "Names",
    "ObservationIn",
    "OneValue",
    "OptionalName",
    "PredicateIn",
    "ReasonIn",
    "Reference",
    "RetractionIn",
    "RuleIn",
    "SetupIn",
    "SourceIn",
    "StatementIn",
    "Text",
    "Time",
    "TokenIn",
    "Value",
    "validated",
]
