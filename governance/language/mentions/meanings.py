"""What a mention can mean."""

from datetime import date
from decimal import Decimal
from typing import NamedTuple


class Day(NamedTuple):
    """A part that was not written is 0."""

    year: int
    month: int
    day: int


Meanings = tuple[Decimal | Day, ...]
ClearType = type[date] | type[Decimal] | None


class Mention(NamedTuple):
    start: int
    end: int
    # It supports a claim of any of these.
    meanings: Meanings
    # It speaks against another value only of the type that it clearly has. A bare "one" or "2026" may have none.
    clear_type: ClearType


def meanings_of(value: date | Decimal) -> Meanings:
    """The meanings that name this value."""
    if isinstance(value, Decimal):
        return (value,)
    return Day(value.year, value.month, value.day), Day(0, value.month, value.day), Day(0, 0, value.day)
