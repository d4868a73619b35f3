"""A claim, as far as its words must bear it out."""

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
