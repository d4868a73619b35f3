"""The dates and numbers that running text names."""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from governance.language.dates import HAN_COUNT, HAN_WEEKDAYS, MONTH, WEEKDAYS, day_month_readings, read_count
from governance.language.numbers import (
    EXACT,
    HAN_DIGITS,
    HAN_UNITS,
    POINT_OR_THOUSANDS,
    SCALES,
    read_digits,
    read_magnitude,
)


class Day(NamedTuple):
    """A part that was not written is 0."""

    year: int
    month: int
    day: int


class Mention(NamedTuple):
    start: int
    end: int
    # All that it can mean. It supports each, and is a rival only of the type that it clearly is.
    meanings: tuple[Decimal | Day, ...]
    rivals: type[date] | type[Decimal] | None


def meanings_of(value: date | Decimal) -> tuple[Decimal | Day, ...]:
    """The meanings that name this value."""
    if isinstance(value, Decimal):
        return (value,)
    return Day(value.year, value.month, value.day), Day(0, value.month, value.day), Day(0, 0, value.day)


_RELATIVE_DAYS = {
    **dict.fromkeys(("today", "tonight", "今天", "今日", "今晚", "今早"), 0),
    **dict.fromkeys(("tomorrow", "tmrw", "tmr", "明天", "明日", "明早", "明晚"), 1),
    **dict.fromkeys(("yesterday", "昨天", "昨日", "昨晚"), -1),
    **{"day after tomorrow": 2, "后天": 2, "大后天": 3, "day before yesterday": -2, "前天": -2},
}
_MONTHS = {name: n for n, name in enumerate("jan feb mar apr may jun jul aug sep oct nov dec".split(), 1)}  # noqa: SIM905
_ORDINALS = (
    "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth|thirteenth|fourteenth"
    "|fifteenth|sixteenth|seventeenth|eighteenth|nineteenth|twentieth"
)
_DAY_WORDS = {word: n for n, word in enumerate(_ORDINALS.split("|"), 1)} | {"thirtieth": 30, "thirty-first": 31}
_DAY_WORDS |= {f"twenty-{word}": n for n, word in enumerate(_ORDINALS.split("|")[:9], 21)}

_NUMBER_WORD = (
    r"(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|[mb]illion)(?![a-z])"
)
_DAY = rf"(?:\d\d?(?:st|nd|rd|th)?|{'|'.join(_DAY_WORDS)})(?![a-z0-9]|[.,:]\d\d?\d?(?!\d))"
_TO = r"\s{0,3}(?:[-–~/&]|to|and|or|through|until|至|到)\s{0,3}"
_YEAR = r"(?:1\d|20|21)\d\d(?!\d|[.,]\d)"
_NAMED_MONTH = rf"{MONTH}(?![a-z])"
_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:星期|礼拜|周)[一二三四五六日天]"
_GAP = r"[\s>]{0,8}+"
_SCALE = "|".join(sorted(SCALES, key=len, reverse=True))

_FORMS = {
    "iso": r"(?P<iy>\d{4})[-/.](?P<im>\d\d?)[-/.](?P<id>\d\d?)(?!\d)(?:t[\d:.]{4,18}(?:z|[+-][\d:]{2,5})?)?",
    "numeric": r"(?P<n1>\d\d?)(?P<mark>[-/.])(?P<n2>\d\d?)(?P=mark)(?P<ny>\d{4}|\d\d)(?!\.?\d)",
    "slashed": r"(?P<s1>\d\d?)/(?P<s2>\d\d?)(?![\d/])",
    "chinese": rf"(?:(?P<cy>{HAN_COUNT}{{4}}|\d\d|[今明去])\s?年\s?)?(?P<cm>{HAN_COUNT}{{1,2}})\s?月"
    rf"(?:{_GAP}(?P<cd>{HAN_COUNT}{{1,3}}+)(?![万千百%个件台]|[.,]\d)\s?[日号]?(?:{_TO}(?P<ce>{HAN_COUNT}{{1,3}})[日号])?)?",
    "day_first": rf"(?P<dd>{_DAY})(?:{_TO}(?P<de>{_DAY}))?{_GAP}(?:of\s{_GAP}|[-/.]\s?)?(?P<dm>{_NAMED_MONTH})"
    rf"(?!\s\d\d?(?![\d:]|\s?[ap]m))(?:[.,/-]{{0,2}}{_GAP}(?P<dy>{_YEAR}))?",
    "compact": rf"(?P<kd>\d\d?)(?P<km>{_NAMED_MONTH})(?P<ky>\d{{4}})?",
    "month_first": rf"(?P<mm>{_NAMED_MONTH})(?:[./-]?{_GAP}(?:the\s)?(?P<md>{_DAY})"
    rf"(?:{_TO}(?P<me>{_DAY})(?!\s{_NAMED_MONTH}))?)?(?:\s?[,/-]?{_GAP}(?:of\s)?(?P<my>{_YEAR}))?",
    "relative": rf"(?:{'|'.join(_RELATIVE_DAYS)})(?![a-z])",
    "offset": r"in\s\d\d?\s(?:day|week)s?\b|(?:\d\d?|[一二三四五六七八九十两])[天周][以之]?后",
    "weekday": _WEEKDAY,
    "clock": r"\d\d?(?::\d\d){1,2}(?!\d)|\d\d?\s?[ap]\.?m\b|\d\d?点(?!\d{1,3}[万亿])",
    "ordinal": rf"(?P<td>\d\d?(?=st|nd|rd|th)|{HAN_COUNT}{{1,3}}(?=[日号]))(?:[a-z]{{2}}\b|[日号])",
    "han_number": rf"(?:\d{{1,12}}[万亿千](?=[\d{HAN_DIGITS}])|[{HAN_DIGITS}十廿拾])(?:[\d{HAN_DIGITS}{HAN_UNITS}]"
    rf"|点(?=[{HAN_DIGITS}])){{0,30}}",
    "digits": r"(?P<figure>(?:\d{1,3}(?:[ ，']\d{3}(?!\d)){1,8}|\d++|(?=\.\d))(?:[.,]\d++)*+(?:e[+-]?\d\d?\b)?)"
    rf"(?:\s?(?P<scale>{_SCALE}|mm|[mbw%]|percent)(?![a-z]))?",
    "words": rf"(?:half\sa\s|a\s(?=hundred|thousand|[mb]illion))?{_NUMBER_WORD}"
    rf"(?:(?:\sand\s|\spoint\s|[\s-]){_NUMBER_WORD}){{0,20}}",
}
_BY_FIRST_CHARACTER = {
    "digit": (
        "iso",
        "numeric",
        "slashed",
        "chinese",
        "day_first",
        "compact",
        "offset",
        "clock",
        "ordinal",
        "han_number",
        "digits",
    ),
    "letter": ("day_first", "month_first", "relative", "offset", "weekday", "words"),
    "han": ("chinese", "relative", "offset", "weekday", "ordinal", "han_number"),
}
_LATIN_STARTS = sorted(
    {word[:3] for word in (*_MONTHS, *WEEKDAYS, *_DAY_WORDS, *_RELATIVE_DAYS) if word.isascii()}
    | {"zer", "one", "two", "thr", "hun", "tho", "hal", "a h", "a t", "a m", "a b", "for", "in "}
)
_START = re.compile(
    rf"(?P<digit>[0-9]|\.(?<![\w.]\.)[0-9])|(?<![a-z])(?=[adefhijmnostwyz])(?P<letter>{'|'.join(_LATIN_STARTS)})"
    rf"|(?P<han>[{HAN_DIGITS}十廿拾今明昨后前去大周星礼])"
)
_IDENTIFIER = re.compile(r"(?:[a-z][-_/]?|#|\bno\.\s?|第)$")
_CURRENCY = re.compile(r"(?<![a-z])(?:usd|eur|gbp|rmb|cny|jpy|chf|hkd|x)$")
_REST_OF_IDENTIFIER = re.compile(r"(?:[a-z0-9]|[-_./](?=\d))*+")
_MINUS = re.compile(r"(?:(?<![a-z0-9%-])-|minus\s|negative\s|负|零下)[$€£¥]?$")
_MAY_BE_NEGATIVE = re.compile(r"\([$€£¥]?$|loss|lost|deficit|down|below|fell|drop|owe|overdra|亏|减|降|跌|欠")
_BEFORE_MONTH = re.compile(r"\b(?:in|of|by|until|since|early|late|mid|next|last)[\s-]$")
_BEFORE_YEAR = re.compile(r"\b(?:in|since|until|from|fy|q\d|of)\s$")
_AFTER_DAY = re.compile(r"\s*(?:[^\w\s]|$|(?:of|at|and|or|as|in|for|to|is|now|not)\b)|[到发交前送上下起开出截的是左]")
_MEASURE = re.compile(r"[个件台箱元块人名位天吨份套辆张批次岁米克斤]|公斤|美元|欧元|小时")
_DOTTED_DAY = re.compile(r"(\d\d?)\.(\d\d?)")
_POSSIBLE_SCALES = {"m": 6, "mm": 6, "b": 9, "w": 4, "%": -2, "percent": -2}
_WEEKDAY_REACH = 6
_MAX_FIGURE = 80


@cache
def _forms(first_character: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{form}>{_FORMS[form]})" for form in _BY_FIRST_CHARACTER[first_character]))


def find_mentions(flat: str, span: tuple[int, int], said_on: date, order: str) -> list[Mention]:
    """In the order of the text, leaving out clock times and the digits of identifiers such as PO-1042."""
    mentions: list[Mention] = []
    weekdays = []
    position, end = span
    while found := _START.search(flat, position, end):
        start, first_character = found.start(), found.lastgroup or ""
        position = start + 1
        if first_character == "digit" and (rest := _identifier_from(flat, start)):
            position = max(position, rest.end())
        elif match := _forms(first_character).match(flat, start, end):
            position = match.end()
            meanings, rivals = _read(match, said_on, order)
            if meanings:
                if match.lastgroup == "weekday":
                    weekdays.append(len(mentions))
                mentions.append(Mention(start, position, meanings, rivals))
    # In "Tuesday, October 20" the weekday names no day of its own.
    labels = {index for index in weekdays if _is_beside_date(mentions, index, flat)}
    return [mention for index, mention in enumerate(mentions) if index not in labels] if labels else mentions


def _identifier_from(flat: str, start: int) -> re.Match[str] | None:
    before = flat[max(0, start - 5) : start]
    if _IDENTIFIER.search(before) and not _CURRENCY.search(before):
        return _REST_OF_IDENTIFIER.match(flat, start)
    return None


def _is_beside_date(mentions: list[Mention], index: int, flat: str) -> bool:
    neighbours = mentions[max(0, index - 1) : index + 2]
    return any(
        one.rivals is other.rivals is date
        and other.start - one.end <= _WEEKDAY_REACH
        and flat[one.end : other.start].strip(" ,，()-") in ("", "the")
        for one, other in pairwise(neighbours)
    )


_Reading = tuple[tuple[Decimal | Day, ...], type[date] | type[Decimal] | None]


def _read(match: re.Match[str], said_on: date, order: str) -> _Reading:
    form = match.lastgroup
    if form == "digits":
        return _read_figure(match, order)
    if form in ("words", "han_number"):
        number = read_magnitude(" ".join(match[0].split()))
        # "One of them" and 一起 count nothing.
        is_clear = len(match[0]) > 1 or (match[0] != "一" and _MEASURE.match(match.string, match.end()))
        return () if number is None else (number,), Decimal if is_clear and match[0] != "one" else None
    if form == "ordinal":
        number = Decimal(read_count(match["td"]))
        is_day = 0 < number <= 31 and _AFTER_DAY.match(match.string, match.end())
        return (Day(0, 0, int(number)), number), date if is_day else None
    if form == "offset":
        count, unit = re.findall(r"\d+|day|week|[^\x00-\x7f]", match[0])[:2]
        days_ahead = read_count(count) * (7 if unit in ("week", "周") else 1)
        return (*_days_after(said_on, days_ahead), Decimal(read_count(count))), date
    days = tuple(_read_days(match, said_on, order))
    if form == "slashed" and match[0] in ("24/7", "1/2", "50/50"):
        return days, None
    # A claim may give just the year of a date as a number.
    years = (Decimal(days[0].year),) if days and days[0].year and form not in ("relative", "weekday") else ()
    return days + years, date


def _read_days(match: re.Match[str], said_on: date, order: str) -> Iterator[Day]:
    match match.lastgroup:
        case "iso":
            yield Day(int(match["iy"]), int(match["im"]), int(match["id"]))
        case "numeric":
            first, second, last = int(match["n1"]), int(match["n2"]), int(match["ny"])
            if last < 100 and order in ("", "YMD"):
                yield from (Day(century + first, second, last) for century in (2000, 1900) if second <= 12)
            if last >= 100 or order != "YMD":
                for year in (last,) if last >= 100 else (2000 + last, 1900 + last):
                    yield from _days_of_pair(year, first, second, order)
        case "slashed":
            yield from _days_of_pair(0, int(match["s1"]), int(match["s2"]), order)
        case "chinese":
            year = _chinese_year(match["cy"], said_on)
            yield from _days_in(year, read_count(match["cm"]), match["cd"], match["ce"])
        case "day_first":
            yield from _days_in(int(match["dy"] or 0), _MONTHS[match["dm"][:3]], match["dd"], match["de"])
        case "compact":
            yield from _days_in(int(match["ky"] or 0), _MONTHS[match["km"][:3]], match["kd"], None)
        case "month_first":
            if (
                match["md"]
                or match["my"]
                or _BEFORE_MONTH.search(match.string, max(0, match.start() - 7), match.start())
            ):
                yield from _days_in(int(match["my"] or 0), _MONTHS[match["mm"][:3]], match["md"], match["me"])
        case "relative":
            yield from _days_after(said_on, _RELATIVE_DAYS[match[0]])
        case "weekday":
            weekday = WEEKDAYS[match[0][:3]] if match[0].isascii() else HAN_WEEKDAYS[match[0][-1]]
            ahead = (weekday - said_on.weekday()) % 7
            # People differ on which week "next Friday" is in.
            yield from _days_after(said_on, ahead - 14, ahead - 7, ahead, ahead + 7)


def _days_of_pair(year: int, first: int, second: int, order: str) -> Iterator[Day]:
    readings = day_month_readings(first, second, "MDY" if order == "YMD" and not year else order)
    return (Day(year, month, day) for month, day in readings if 0 < month <= 12 and 0 < day <= 31)


def _days_in(year: int, month: int, first: str | None, last: str | None) -> Iterator[Day]:
    if not first:
        yield Day(year, month, 0)
    for day in filter(None, (first, last)):
        yield Day(year, month, _DAY_WORDS.get(day) or read_count(day.rstrip("stndrh")))


def _days_after(said_on: date, *offsets: int) -> Iterator[Day]:
    for offset in offsets:
        if 0 < (ordinal := said_on.toordinal() + offset) <= date.max.toordinal():
            day = date.fromordinal(ordinal)
            yield Day(day.year, day.month, day.day)


def _chinese_year(written: str | None, said_on: date) -> int:
    if not written:
        return 0
    if written in "去今明":
        return said_on.year + "去今明".index(written) - 1
    year = read_count(written)
    return year + 2000 if year < 100 else year


def _read_figure(match: re.Match[str], order: str) -> _Reading:
    figure, scale = match["figure"], match["scale"]
    if len(figure) > _MAX_FIGURE:
        return (), None
    numbers = [read_digits(figure.replace("，", ","))]
    if " " in figure or "，" in figure or numbers[0] is None:
        # "Lot 5 100 units" and "1,2,3" may be several numbers.
        numbers += [read_digits(part) for part in re.split("[ ，,]", figure) if not part.startswith("0")]
    elif not scale and POINT_OR_THOUSANDS.fullmatch(figure):
        numbers.append(Decimal(figure.replace(".", "")))
    sizes = [number for number in numbers if number is not None]
    if scale in SCALES:
        sizes = [size.scaleb(SCALES[scale], EXACT) for size in sizes]
    elif scale:
        sizes += [size.scaleb(_POSSIBLE_SCALES[scale], EXACT) for size in sizes]
    before = match.string[max(0, match.start() - 24) : match.start()]
    if _MINUS.search(before):
        # At the start of a line, it may be a bullet.
        sizes = [size.copy_negate() for size in sizes] + (sizes if before.endswith("\n-") or before == "-" else [])
    elif _MAY_BE_NEGATIVE.search(before):
        sizes += [size.copy_negate() for size in sizes]
    if len(figure) == 4 and not scale and "1000" <= figure <= "2199" and figure.isdecimal():
        is_year = match.string.startswith("年", match.end()) or (figure >= "1800" and _BEFORE_YEAR.search(before))
        if is_year:
            return (*sizes, Day(int(figure), 0, 0)), None
    if not scale and (dotted := _DOTTED_DAY.fullmatch(figure)):
        return (*sizes, *_days_of_pair(0, int(dotted[1]), int(dotted[2]), order)), Decimal
    return tuple(sizes), Decimal
