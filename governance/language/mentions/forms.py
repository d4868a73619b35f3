"""The forms in which flattened text writes a date or a number."""

import re
from functools import cache

from governance.language.dates import HAN_COUNT, MONTH, WEEKDAYS
from governance.language.numbers import HAN_DIGITS, HAN_UNITS, SCALES

RELATIVE_DAYS = {
    **dict.fromkeys(("today", "tonight", "今天", "今日", "今晚", "今早"), 0),
    **dict.fromkeys(("tomorrow", "tmrw", "tmr", "明天", "明日", "明早", "明晚"), 1),
    **dict.fromkeys(("yesterday", "昨天", "昨日", "昨晚"), -1),
    **{"day after tomorrow": 2, "后天": 2, "大后天": 3, "day before yesterday": -2, "前天": -2},
}
MONTHS = {name: n for n, name in enumerate("jan feb mar apr may jun jul aug sep oct nov dec".split(), 1)}  # noqa: SIM905
_ORDINALS = (
    "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth|thirteenth|fourteenth"
    "|fifteenth|sixteenth|seventeenth|eighteenth|nineteenth|twentieth"
)
DAY_WORDS = {word: n for n, word in enumerate(_ORDINALS.split("|"), 1)} | {"thirtieth": 30, "thirty-first": 31}
DAY_WORDS |= {f"twenty-{word}": n for n, word in enumerate(_ORDINALS.split("|")[:9], 21)}
DAY_WORDS |= {word.replace("-", " "): n for word, n in DAY_WORDS.items()}

_NUMBER_WORD = (
    r"(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|[mb]illion)(?![a-z])"
)
_DAY = rf"(?:\d\d?(?:st|nd|rd|th)?|{'|'.join(DAY_WORDS)})(?![a-z0-9]|[.,:]\d\d?\d?(?!\d))"
_TO = r"\s{0,3}(?:[-–~/&]|to|and|or|through|until|至|到)\s{0,3}"
_YEAR = r"(?:1\d|20|21)\d\d(?!\d|[.,]\d)"
_NAMED_MONTH = rf"{MONTH}(?![a-z])"
_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:星期|礼拜|周)[一二三四五六日天]"
_GAP = r"[\s>]{0,8}+"
_SCALE = "|".join(sorted(SCALES, key=len, reverse=True))

# A group's name is used once in a joined pattern, so the parts of a date are named after their form.
_FORMS = {
    "iso": r"(?P<iso_year>\d{4})[-/.](?P<iso_month>\d\d?)[-/.](?P<iso_day>\d\d?)(?!\d)"
    r"(?:t[\d:.]{4,18}(?:z|[+-][\d:]{2,5})?)?",
    "numeric": r"(?P<numeric_first>\d\d?)(?P<mark>[-/.])(?P<numeric_second>\d\d?)(?P=mark)"
    r"(?P<numeric_last>\d{4}|\d\d)(?!\.?\d)",
    "slashed": r"(?P<slashed_first>\d\d?)/(?P<slashed_second>\d\d?)(?![\d/])",
    "chinese": rf"(?:(?P<chinese_year>{HAN_COUNT}{{4}}|\d\d|[今明去])\s?年\s?)?"
    rf"(?P<chinese_month>{HAN_COUNT}{{1,2}})\s?月"
    rf"(?:{_GAP}(?P<chinese_day>{HAN_COUNT}{{1,3}}+)(?![万千百%个件台]|[.,]\d)\s?[日号]?"
    rf"(?:{_TO}(?P<chinese_last_day>{HAN_COUNT}{{1,3}})[日号])?)?",
    "day_first": rf"(?P<day_first_day>{_DAY})(?:{_TO}(?P<day_first_last_day>{_DAY}))?{_GAP}(?:of\s{_GAP}|[-/.]\s?)?"
    rf"(?P<day_first_month>{_NAMED_MONTH})(?!\s\d\d?(?![\d:]|\s?[ap]m))"
    rf"(?:[.,/-]{{0,2}}{_GAP}(?P<day_first_year>{_YEAR}))?",
    "compact": rf"(?P<compact_day>\d\d?)(?P<compact_month>{_NAMED_MONTH})(?P<compact_year>\d{{4}})?",
    "month_first": rf"(?P<month_first_month>{_NAMED_MONTH})(?:[./-]?{_GAP}(?:the\s)?(?P<month_first_day>{_DAY})"
    rf"(?:{_TO}(?P<month_first_last_day>{_DAY})(?!\s{_NAMED_MONTH}))?)?"
    rf"(?:\s?[,/-]?{_GAP}(?:of\s)?(?P<month_first_year>{_YEAR}))?",
    "relative": rf"(?:{'|'.join(RELATIVE_DAYS)})(?![a-z])",
    "offset": r"in\s\d\d?\s(?:day|week)s?\b|(?:\d\d?|[一二三四五六七八九十两])[天周][以之]?后",
    "weekday": _WEEKDAY,
    "clock": r"\d\d?(?::\d\d){1,2}(?!\d)|\d\d?\s?[ap]\.?m\b|\d\d?点(?!\d{1,3}[万亿])",
    "ordinal": rf"(?P<ordinal_count>\d\d?(?=st|nd|rd|th)|{HAN_COUNT}{{1,3}}(?=[日号]))(?:[a-z]{{2}}\b|[日号])",
    "han_number": rf"(?:\d{{1,12}}[万亿千](?=[\d{HAN_DIGITS}])|[{HAN_DIGITS}十廿拾])(?:[\d{HAN_DIGITS}{HAN_UNITS}]"
    rf"|点(?=[{HAN_DIGITS}])){{0,30}}",
    "digits": r"(?P<figure>(?:\d{1,3}(?:[ ，']\d{3}(?!\d)){1,8}|\d++|(?=\.\d))(?:[.,]\d++)*+(?:e[+-]?\d\d?\b)?)"
    rf"(?:\s?(?P<scale>{_SCALE}|mm|[mbw%]|percent)(?![a-z]))?",
    "words": rf"(?:half\sa\s|a\s(?=hundred|thousand|[mb]illion))?{_NUMBER_WORD}"
    rf"(?:(?:\sand\s|\spoint\s|[\s-]){_NUMBER_WORD}){{0,20}}",
}
# In the order in which they are tried.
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
    {word[:3] for word in (*MONTHS, *WEEKDAYS, *DAY_WORDS, *RELATIVE_DAYS) if word.isascii()}
    | {"zer", "one", "two", "thr", "hun", "tho", "hal", "a h", "a t", "a m", "a b", "for", "in "}
)
# Where a mention may begin. The name of the group that matches is the kind of its first character.
START = re.compile(
    rf"(?P<digit>[0-9]|\.(?<![\w.]\.)[0-9])|(?<![a-z])(?=[adefhijmnostwyz])(?P<letter>{'|'.join(_LATIN_STARTS)})"
    rf"|(?P<han>[{HAN_DIGITS}十廿拾今明昨后前去大周星礼])"
)


@cache
def forms_starting_with(first_character: str) -> re.Pattern[str]:
    """A match's `lastgroup` names its form."""
    return re.compile("|".join(f"(?P<{form}>{_FORMS[form]})" for form in _BY_FIRST_CHARACTER[first_character]))
