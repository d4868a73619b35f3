"""Whether an observation's words bear a claim out."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal


@dataclass(frozen=True, slots=True)
class Assertion:
    subject: str
    value: str | Decimal | date | bool
    quote: str
    ends: bool = False
    is_note: bool = False


@dataclass(frozen=True, slots=True)
class Support:
    span: tuple[int, int] | None
    doubt: str
    relayed: bool


class Passage:
    def __init__(self, text: str, *, said_on: date, date_order: str = "") -> None:
        self.text = text

    def check(self, assertion: Assertion) -> Support:
        if not assertion.quote:
            return Support(None, "", False)
        start = self.text.find(assertion.quote)
        if start < 0:
            return Support(None, "unsupported_quote", False)
        return Support((start, start + len(assertion.quote)), "", False)
