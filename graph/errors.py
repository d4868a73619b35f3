"""Reasons to refuse a request. Each carries its HTTP status, and a message for the person who reads it."""

from django.conf import settings
from django.utils.translation import gettext, gettext_noop
from pydantic_core import ErrorDetails
from typing_extensions import TypedDict

from graph.phrases import spoken, wording_of


class Problem(TypedDict):
    status: int
    field: str | None
    message: str


class RefusalOut(TypedDict):
    error: Problem


class Refusal(Exception):
    status = 400
    headers: dict[str, str] = {}

    def __init__(self, message: str, field: str | None = None) -> None:
        message = spoken(wording_of(message), gettext)
        super().__init__(f"{field}: {message}" if field else message)
        self.message, self.field = message, field

    def as_json(self) -> RefusalOut:
        return {"error": {"status": self.status, "field": self.field, "message": self.message}}


class Unauthenticated(Refusal):
    status = 401
    headers = {"WWW-Authenticate": "Bearer"}


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class Clash(Refusal):
    status = 409


class TooLarge(Refusal):
    status = 413


class Invalid(Refusal):
    status = 422


class TooMany(Refusal):
    status = 429

    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.headers = {"Retry-After": str(seconds)}


class Unavailable(Refusal):
    status = 503
    headers = {"Retry-After": "5"}


def request_too_large() -> TooLarge:
    return TooLarge(gettext("A request holds at most %s MB.") % (settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20))


PROBLEMS_TOLD = 5
# By pydantic's type of error. The placeholders are those of its context.
_PROBLEMS = {
    "missing": gettext_noop("Field required"),
    "extra_forbidden": gettext_noop("Unknown field"),
    **dict.fromkeys(
        ("model_type", "model_attributes_type", "dict_type"), gettext_noop("Input should be a JSON object")
    ),
    "list_type": gettext_noop("Input should be a valid list"),
    "string_type": gettext_noop("Input should be a valid string"),
    **dict.fromkeys(("bool_type", "bool_parsing"), gettext_noop("Input should be a valid boolean")),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), gettext_noop("Input should be a valid integer")),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), gettext_noop("Input should be a finite number")),
    **dict.fromkeys(("literal_error", "enum"), gettext_noop("Input should be %(expected)s")),
    "greater_than_equal": gettext_noop("Input should be greater than or equal to %(ge)s"),
    "less_than_equal": gettext_noop("Input should be less than or equal to %(le)s"),
    "string_too_short": gettext_noop("This cannot be empty"),
    "string_too_long": gettext_noop("String should have at most %(max_length)s characters"),
    "string_pattern_mismatch": gettext_noop("Text cannot hold the NUL character"),
    "too_short": gettext_noop("List should have %(min_length)s or more items"),
    "too_long": gettext_noop("List should have at most %(max_length)s items"),
}


def _told(problem: ErrorDetails) -> str:
    if template := _PROBLEMS.get(problem["type"]):
        return gettext(template) % problem.get("ctx", {})
    return problem["msg"].removeprefix("Value error, ")


def refusal_for(problems: list[ErrorDetails]) -> Refusal:
    """Names the first field that failed validation, and lists a few more."""
    told = problems[:PROBLEMS_TOLD]
    fields = ["".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in e["loc"]).lstrip(".")[:200] for e in told]
    messages = [_told(e) for e in told]
    message = "; ".join([messages[0], *(f"{f}: {m}" for f, m in zip(fields[1:], messages[1:], strict=True))])
    return (TooLarge if problems[0]["type"] == "too_long" else Invalid)(message, fields[0] or None)
