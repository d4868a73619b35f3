"""Reasons to refuse a request. Each carries its HTTP status, and a message for the person who reads it."""

from typing import Any

from pydantic_core import ErrorDetails


class Refusal(Exception):
    status = 400

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(f"{field}: {message}" if field else message)
        self.message, self.field = message, field

    def as_json(self) -> dict[str, Any]:
        return {"error": {"status": self.status, "field": self.field, "message": self.message}}


class Unauthenticated(Refusal):
    status = 401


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


class Unavailable(Refusal):
    status = 503


_PLAINER = {
    "extra_forbidden": "Unknown field",
    "model_type": "Input should be a JSON object",
    "model_attributes_type": "Input should be a JSON object",
    "string_too_short": "This cannot be empty",
    "string_pattern_mismatch": "Text cannot hold the NUL character",
}


def refusal_for(problems: list[ErrorDetails]) -> Refusal:
    """Names the first field that failed validation, and lists a few more."""
    fields = [
        "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in e["loc"]).lstrip(".")[:200] for e in problems[:5]
    ]
    messages = [_PLAINER.get(e["type"]) or e["msg"].removeprefix("Value error, ") for e in problems[:5]]
    message = "; ".join([messages[0], *(f"{f}: {m}" for f, m in zip(fields[1:], messages[1:], strict=True))])
    return (TooLarge if problems[0]["type"] == "too_long" else Invalid)(message, fields[0] or None)
