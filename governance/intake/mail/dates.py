"""When a message, or one that it quotes, was written."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.message import Message
from email.utils import parsedate_to_datetime

from dateutil import parser

from governance.gate.interpreting import CLOCK_SKEW
from governance.intake.mail.parts import headers

# What dateutil does not read, and how it would be written for it.
_RESPELLINGS = [
    (r"\(?(?:星期|周|週)\w\)?|\b(?:um|Uhr|à|a las)\b|\(?(?:GMT|UTC)(?=[-+])|[()（）]", " "),
    (r"^\s*(?:Mo|Di|Mi|Do|Fr|Sa|So)(?:\w*tag|ttwoch|\.)?,", " "),
    (r"(?<=\d)\. (?=[A-Z])", " "),
    (r"\b(Jan|Feb)r?uar\b|\b(Ju[nl])i\b", r"\1\2"),
    *((r"\bMärz\b", "Mar"), (r"\bMai\b", "May"), (r"\bOkt", "Oct"), (r"\bDez", "Dec")),
    (r"(\d+) ?年 ?(\d+) ?月 ?(\d+) ?日", r"\1-\2-\3 "),
    (r"(?:凌晨|上午) ?([\d:]+)", r"\1 AM"),
    (r"(?:中午|下午|晚上) ?([\d:]+)", r"\1 PM"),
]
_LONGEST = 100
# A quote within a quote was dated in a zone that the message does not give.
_ZONES_APART = timedelta(days=1)


def sent_at(message: Message) -> datetime | None:
    """A Date that is missing, unreadable or later than the message's arrival gives way to that arrival."""
    written = next(filter(None, map(_header_time, headers(message, "date"))), None)
    hops = (hop.rpartition(";")[2] for hop in headers(message, "received"))
    arrived = next(filter(None, map(_header_time, hops)), None)
    return arrived if written is None or (arrived and written - arrived > CLOCK_SKEW) else written


def _header_time(text: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return quoted_at(text, None)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def quoted_at(text: str, quoted_on: datetime | None) -> datetime | None:
    """It is in the zone of whoever quotes it, and before they did. Of two readings of 04/02, the nearer is meant."""
    text = text[:_LONGEST]
    for pattern, respelling in _RESPELLINGS:
        text = re.sub(pattern, respelling, text)
    zone, readings = quoted_on.tzinfo if quoted_on else UTC, set()
    for day_first in (False,) if re.match(r"\s*\d{4}", text) else (False, True):
        with suppress(ValueError, OverflowError):
            no_year = datetime(1, 1, 1, tzinfo=zone)
            moment = parser.parse(text, default=no_year, dayfirst=day_first, tzinfos=lambda name, offset: offset)
            if moment.year > 1:
                readings.add(moment if moment.tzinfo else moment.replace(tzinfo=zone))
    if quoted_on is None:
        return readings.pop() if len(readings) == 1 else None
    nearest = max((moment for moment in readings if moment - quoted_on < _ZONES_APART), default=None)
    return nearest and min(nearest, quoted_on - timedelta(seconds=1))
