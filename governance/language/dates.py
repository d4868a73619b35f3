"""Reads a date, and never supplies a part of it that was not written."""

import re
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache

from governance.language.letters import flatten
from governance.language.numbers import read_magnitude
from governance.language.shown import shown
from graph.phrases import phrase

MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
HAN_COUNT = "[0-9〇○零一二三四五六七八九十廿]"
HAN_WEEKDAYS = {"一": 0, "二": 1, "三": 2, "四": 3, "五": 4, "六": 5, "日": 6, "天": 6}

_MAX_LENGTH = 100
_TIME = r"(?:(?:t|,? )\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:z|utc|gmt|[+-]\d\d(?::?\d\d)?)?)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})(?: ?[-/.] ?(\d\d?) ?[-/.] ?(\d\d?)|(\d\d)(\d\d)(?:t\d{{6}}z?)?){_TIME}")
_YEAR_LAST = re.compile(rf"(\d\d?) ?[-/.] ?(\d\d?) ?[-/.] ?(\d{{4}}){_TIME}")
_CHINESE = re.compile(
    rf"({HAN_COUNT}{{4}}) ?年 ?({HAN_COUNT}{{1,2}}) ?月 ?({HAN_COUNT}{{1,3}}) ?[日号]?"
    rf"(?:[ ,，(]*(?:星期|周|礼拜)([一二三四五六日天])\)?)? ?(?:[上下]午)?(?:\d\d?:\d\d(?::\d\d)?)?"
)
_MONTH_NAME = re.compile(rf"(?<![a-z]){MONTH}(?![a-z])")
_WEEKDAY_NAME = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)(?:s|rs?|(?:s|nes|rs|ur)?day)?\b\.?,?")
_CLOCK = re.compile(r"\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?(?: ?[+-]\d\d:?\d\d)?(?: ?(?:z|utc|gmt)\b)?|\b\d\d? ?[ap]m\b")
_DATE_LIKE = re.compile(
    rf"(?:\d{{4}} ?[-/.] ?\d\d? ?[-/.]|\d\d?[-/.]\d\d?[-/.]\d{{4}}|{HAN_COUNT}{{4}} ?年"
    rf"|.{{0,24}}?{MONTH}.{{1,8}}\d{{4}}).{{0,30}}",
    re.I,
)
WEEKDAYS = {name: n for n, name in enumerate(("mon", "tue", "wed", "thu", "fri", "sat", "sun"))}


def read_date(written: str, order: str = "") -> date:
    """`order` is the source's date_order. A date-time gives the day as written, in its own time zone."""
    if len(written) == 10 and written[4] == written[7] == "-":
        with suppress(ValueError):
            return date.fromisoformat(written)
    if len(written) > _MAX_LENGTH:
        raise _unreadable(written)
    return _read_spelling(written, order)


def as_full_date(text: str, order: str) -> date | None:
    """The day that a text value plainly is. Eight bare digits may be a code."""
    if len(text) < 8 or not _DATE_LIKE.fullmatch(text):
        return None
    try:
        return read_date(text, order)
    except ValueError:
        return None


def day_month_readings(first: int, second: int, order: str) -> list[tuple[int, int]]:
    """Each (month, day) that two numbers can mean. The order only chooses when both make sense."""
    if first > 12 or first == second:
        return [(second, first)]
    if second > 12 or order == "MDY":
        return [(first, second)]
    return [(second, first)] if order == "DMY" else [(first, second), (second, first)]


def read_count(flat: str) -> int:
    """A year, month or day in digits or Chinese numerals; 0 when it is neither."""
    return int(flat) if flat.isdecimal() else int(read_magnitude(flat.replace("○", "〇")) or 0)


@lru_cache(maxsize=4096)
def _read_spelling(written: str, order: str) -> date:
    text = " ".join(flatten(written).split())
    weekday = None
    if named := _WEEKDAY_NAME.search(text):
        weekday = WEEKDAYS[named[1]]
        text = (text[: named.start()] + text[named.end() :]).replace("()", "").strip(" ,")
    if match := _YEAR_FIRST.fullmatch(text):
        year, month, day = (int(part) for part in match.groups() if part)
    elif match := _YEAR_LAST.fullmatch(text):
        readings = day_month_readings(int(match[1]), int(match[2]), order)
        if len(readings) > 1 and all(readings[0]):
            raise ValueError(
                phrase(
                    "%(value)s is ambiguous: the day or the month may come first. "
                    "Write it as YYYY-MM-DD, or set the source's date_order to DMY or MDY.",
                    value=shown(written),
                )
            )
        year, (month, day) = int(match[3]), readings[0]
    elif match := _CHINESE.fullmatch(text):
        year, month, day = map(read_count, match.groups()[:3])
        weekday = HAN_WEEKDAYS.get(match[4])
    else:
        year, month, day = _read_english(text, written)
    try:
        result = date(year, month, day)
    except ValueError:
        raise ValueError(
            phrase("%(value)s is not a day of the calendar. Check it, and write YYYY-MM-DD.", value=shown(written))
        ) from None
    if weekday not in (None, result.weekday()):
        raise ValueError(
            phrase(
                "%(value)s names the wrong weekday for %(day)s. Check it, and write YYYY-MM-DD.",
                value=shown(written),
                day=result,
            )
        )
    return result


def _read_english(text: str, written: str) -> tuple[int, int, int]:
    text = _CLOCK.sub("", text).removeprefix("the ").replace("，", ",")
    numbers = sorted(re.findall(r"\d+", text), key=len)
    # dateutil fills in what is missing and guesses centuries, so it sees only complete dates.
    if len(_MONTH_NAME.findall(text)) != 1 or [len(number) for number in numbers] not in ([1, 4], [2, 4]):
        raise _unreadable(written)
    from dateutil import parser

    try:
        parsed = parser.parse(text, default=datetime.min, ignoretz=True)  # noqa: DTZ901
    except (ValueError, OverflowError):
        raise _unreadable(written) from None
    if [parsed.day, parsed.year] != [int(number) for number in numbers]:
        raise _unreadable(written)
    return parsed.year, parsed.month, parsed.day


def _unreadable(written: str) -> ValueError:
    return ValueError(
        phrase(
            "%(value)s is not a complete date: it needs a real day, a month and a four-digit year. "
            "Write it as YYYY-MM-DD.",
            value=shown(written),
        )
    )
