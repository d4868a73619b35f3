"""Numbers in names, however they are written."""

import re

HAN_NUMERALS = "〇零一二三四五六七八九十百"
_HAN_DIGITS = {numeral: value for value, numeral in enumerate("零一二三四五六七八九")} | {"〇": 0}
_CARDINALS = "one two three four five six seven eight nine ten eleven twelve"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_SPELLED = {word: str(n) for series in (_CARDINALS, _ORDINALS) for n, word in enumerate(series.split(), 1)}
# C, D and M are left out: DC, MD and MIX are rarely numbers.
_ROMAN = {
    tens + units: str(10 * t + u)
    for t, tens in enumerate(("", "x", "xx", "xxx", "xl", "l", "lx", "lxx"))
    for u, units in enumerate(("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"))
    if tens + units not in ("", "l", "xl")
}
_ALSO_NAMES = {"li", "xi", "vi", "liv", "lv"}
_ORDINAL_DIGITS = re.compile(r"(\d+)(?:st|nd|rd|th)")
NUMBER_WORDS = frozenset(_SPELLED | _ROMAN)


def number_of(word: str, written: str, *, leads: bool) -> str:
    """The number or code that the word stands for, if any."""
    if word[0].isdigit():
        ordinal = None if word[-1].isdigit() else _ORDINAL_DIGITS.fullmatch(word)
        return ordinal[1] if ordinal else word
    if word in _ROMAN:
        doubtful = (word in _ALSO_NAMES and not written.isupper()) or (leads and len(word) == 1)
        return "" if doubtful else _ROMAN[word]
    return _SPELLED.get(word, "")


def han_number(numerals: str) -> str:
    if "十" not in numerals and "百" not in numerals:
        return "".join(str(_HAN_DIGITS[numeral]) for numeral in numerals)
    total = digit = 0
    for numeral in numerals:
        if numeral in _HAN_DIGITS:
            digit = _HAN_DIGITS[numeral]
        else:
            total, digit = total + (digit or 1) * (10 if numeral == "十" else 100), 0
    return str(total + digit)


def may_be_equal(one: str, other: str) -> bool:
    """007 may be 7, 4.0 may be 4, and 24 may be 2024."""
    short, long = sorted((number.lstrip("0").removesuffix(".0") for number in (one, other)), key=len)
    return short == long or (is_year(long) and long[2:] in (one, other))


def is_year(number: str) -> bool:
    return len(number) == 4 and number.isdigit() and number[:2] in ("18", "19", "20")
