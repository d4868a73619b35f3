"""Dates and numbers are stored in one spelling, and typed in many."""

import re
from calendar import month_name

_NUMBER_OF = {month_name[number].lower()[:length]: number for number in range(1, 13) for length in (3, 4, None)}
_MONTH = rf"(?P<month>{'|'.join(_NUMBER_OF)})\b\.?"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b", r"(?:,? (?P<year>\d{4})\b)?"
_DATES = [
    rf"\b{_DAY} (?:of )?{_MONTH}{_YEAR}",
    rf"\b{_MONTH} {_DAY}{_YEAR}",
    r"(?:(?P<year>\d{4}) ?年 ?)?(?P<month>\d\d?) ?月 ?(?P<day>\d\d?) ?[日号]?",
    r"\b(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)\b",
]
_TRAILING_ZEROS = r"(?<=\d)(?:\.0+|(\.\d*[1-9])0+)\b"


def as_stored(text: str) -> str:
    """“October 6” becomes “10-06”, and “12.50” becomes “12.5”."""
    for pattern in _DATES:
        text = re.sub(pattern, _in_figures, text.lower())
    return re.sub(_TRAILING_ZEROS, r"\1", text)


def _in_figures(date: re.Match[str]) -> str:
    month = _NUMBER_OF.get(date["month"]) or int(date["month"])
    return f" {date['year'] or ''}-{month:02}-{int(date['day']):02} "
