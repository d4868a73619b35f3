"""What a date in running text can mean."""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from governance.language.dates import HAN_WEEKDAYS, WEEKDAYS, day_month_readings, read_count
from governance.language.mentions.forms import DAY_WORDS, MONTHS, RELATIVE_DAYS
from governance.language.mentions.meanings import ClearType, Day, Meanings

_BEFORE_MONTH = re.compile(r"\b(?:in|of|by|until|since|early|late|mid|next|last)[\s-]$")
_AFTER_DAY = re.compile(r"\s*(?:[^\w\s]|$|(?:of|at|and|or|as|in|for|to|is|now|not)\b)|[到发交前送上下起开出截的是左]")
_SET_PHRASES = ("24/7", "1/2", "50/50")


def read_ordinal(match: re.Match[str]) -> tuple[Meanings, ClearType]:
    """For "the 6th" and 6号, which may also be a rank or a room."""
    count = read_count(match["ordinal_count"])
    is_day = 0 < count <= 31 and _AFTER_DAY.match(match.string, match.end())
    return (Day(0, 0, count), Decimal(count)), date if is_day else None


def read_offset(match: re.Match[str], said_on: date) -> tuple[Meanings, ClearType]:
    """For "in 3 days" and 两周后."""
    written, unit = re.findall(r"\d+|day|week|[^\x00-\x7f]", match[0])[:2]
    count = read_count(written)
    return (*_days_after(said_on, count * (7 if unit in ("week", "周") else 1)), Decimal(count)), date


def read_days(match: re.Match[str], said_on: date, order: str) -> tuple[Meanings, ClearType]:
    days = tuple(_days(match, said_on, order))
    if match[0] in _SET_PHRASES:
        return days, None
    # A claim may give just the year of a date as a number.
    has_year = days and days[0].year and match.lastgroup not in ("relative", "weekday")
    return (*days, Decimal(days[0].year)) if has_year else days, date


def _days(match: re.Match[str], said_on: date, order: str) -> Iterator[Day]:
    def parts(*names: str) -> list[str]:
        return [match[f"{match.lastgroup}_{name}"] or "" for name in names]

    match match.lastgroup:
        case "iso":
            yield Day(*map(int, parts("year", "month", "day")))
        case "numeric":
            first, second, last = map(int, parts("first", "second", "last"))
            if last < 100 and order in ("", "YMD"):
                yield from (Day(century + first, second, last) for century in (2000, 1900) if second <= 12)
            if last >= 100 or order != "YMD":
                for full_year in (last,) if last >= 100 else (2000 + last, 1900 + last):
                    yield from days_of_pair(full_year, first, second, order)
        case "slashed":
            first, second = map(int, parts("first", "second"))
            yield from days_of_pair(0, first, second, order)
        case "chinese":
            year, month, day, last_day = parts("year", "month", "day", "last_day")
            yield from _days_in(_chinese_year(year, said_on), read_count(month), day, last_day)
        case "compact":
            year, month, day = parts("year", "month", "day")
            yield from _days_in(int(year or 0), MONTHS[month[:3]], day)
        case "day_first" | "month_first":
            year, month, day, last_day = parts("year", "month", "day", "last_day")
            # A lone "may" or "march" is a month only after a word such as "in".
            if day or year or _BEFORE_MONTH.search(match.string, max(0, match.start() - 7), match.start()):
                yield from _days_in(int(year or 0), MONTHS[month[:3]], day, last_day)
        case "relative":
            yield from _days_after(said_on, RELATIVE_DAYS[match[0]])
        case "weekday":
            weekday = WEEKDAYS[match[0][:3]] if match[0].isascii() else HAN_WEEKDAYS[match[0][-1]]
            ahead = (weekday - said_on.weekday()) % 7
            # People differ on which week "next Friday" is in.
            yield from _days_after(said_on, ahead - 14, ahead - 7, ahead, ahead + 7)


def days_of_pair(year: int, first: int, second: int, order: str) -> Iterator[Day]:
    readings = day_month_readings(first, second, "MDY" if order == "YMD" and not year else order)
    return (Day(year, month, day) for month, day in readings if 0 < month <= 12 and 0 < day <= 31)


def _days_in(year: int, month: int, first: str, last: str = "") -> Iterator[Day]:
    if not first:
        yield Day(year, month, 0)
    for day in filter(None, (first, last)):
        yield Day(year, month, DAY_WORDS.get(day) or read_count(day.rstrip("stndrh")))


def _days_after(said_on: date, *offsets: int) -> Iterator[Day]:
    for offset in offsets:
        if 0 < (ordinal := said_on.toordinal() + offset) <= date.max.toordinal():
            day = date.fromordinal(ordinal)
            yield Day(day.year, day.month, day.day)


def _chinese_year(written: str, said_on: date) -> int:
    if not written:
        return 0
    if written in "去今明":
        return said_on.year + "去今明".index(written) - 1
    year = read_count(written)
    return year + 2000 if year < 100 else year
