"""Reads a number, so that all its spellings give one Decimal."""

import re
from decimal import Context, Decimal
from functools import lru_cache

from governance.language.letters import flatten
from governance.language.shown import shown
from graph.phrases import phrase

MAX_DIGITS = 38
_MAX_LENGTH = 200
# The default context would round at 28 digits.
EXACT = Context(prec=2 * _MAX_LENGTH)

# Powers of ten.
SCALES = {
    **{"hundred": 2, "k": 3, "thousand": 3, "grand": 3, "lakh": 5, "crore": 7, "trillion": 12, "tn": 12},
    **dict.fromkeys(("million", "mn", "mio", "mil", "mln"), 6),
    **dict.fromkeys(("billion", "bn"), 9),
    **{"百": 2, "千": 3, "万": 4, "十万": 5, "百万": 6, "千万": 7, "亿": 8, "百亿": 10, "千亿": 11, "万亿": 12},
}
HAN_DIGITS = "〇零一二两三四五六七八九壹贰叁肆伍陆柒捌玖"
HAN_UNITS = "十廿百千万亿拾佰仟"

_PLAIN = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,3})?", re.ASCII)
_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[,. '_])\d{3}(?:(?P=mark)\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})"
    r"(?:(?!(?P=mark))[.,](?P<fraction>\d+))?",
    re.ASCII,
)
# Forty in English, and forty thousand in much of Europe.
POINT_OR_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}", re.ASCII)
_DECIMAL_COMMA = re.compile(r"\d+,\d+", re.ASCII)
_SCALED = re.compile(r"([\d.,' ]*\d) ?([a-z]+|[十百千万亿]+)")
_SIGN = re.compile(r"(?:(-|minus |negative |负)|\+) ?")
_CHINESE = re.compile(rf"[0-9.点{HAN_DIGITS}{HAN_UNITS}]+")
_CHINESE_GUESS = re.compile(r"[一二两三四五六七八九]{2}")
_WORDS = re.compile(r"[a-z]+(?:[ -][a-z]+)*")
_UNIT = re.compile(r"[$€£¥₹₩%‰°元块圆]|\d ?[^\W\d]+$|^[^\W\d]+ ?\d|\b(?:dollars?|euros?|pounds?|yuan|percent)\b")


def read_number(written: str | int | float) -> Decimal:
    """Equal numbers give the same `format(number, "f")`."""
    if isinstance(written, bool):
        raise ValueError(
            phrase("%(value)s is a yes or no, not a number. Write a number in digits, such as 40000.", value=written)
        )
    if isinstance(written, str):
        number = _read_text(written)
    else:
        number = Decimal(repr(written) if isinstance(written, float) else written)
    if not number.is_finite():
        raise ValueError(
            phrase("%(value)s is not a finite number. Write a number in digits, such as 40000.", value=shown(written))
        )
    if not number:
        return Decimal(0)
    if abs(number.adjusted()) >= MAX_DIGITS:
        raise ValueError(
            phrase(
                "%(value)s is out of range: a number has at most %(limit)s digits. "
                "Use another unit, or a text predicate.",
                value=shown(written),
                limit=MAX_DIGITS,
            )
        )
    if number == (whole := int(number)):
        return Decimal(whole)
    if Decimal(repr(float(number))) != number:
        raise ValueError(
            phrase(
                "%(value)s has more digits than a JSON number can carry. "
                "Round it to 15 significant digits, or use a text predicate.",
                value=shown(written),
            )
        )
    return number.normalize(EXACT)


def _read_text(written: str) -> Decimal:
    if len(written) > _MAX_LENGTH:
        raise ValueError(
            phrase("%(value)s is too long to be a number. Write the number alone, such as 40000.", value=shown(written))
        )
    text = " ".join(flatten(written).replace("，", ",").split())
    negative = False
    if text.startswith("(") and text.endswith(")"):
        negative, text = True, text[1:-1].strip()
    elif sign := _SIGN.match(text):
        negative, text = bool(sign[1]), text[sign.end() :]
    if written.rstrip(" )").endswith("M"):
        text += "illion"
    if POINT_OR_THOUSANDS.fullmatch(text):
        signed = f"-{text}" if negative else text
        raise ValueError(
            phrase(
                "%(value)s is ambiguous: its dot may be a decimal point or set off thousands. "
                "Write %(whole)s or %(decimal)s, or send a JSON number.",
                value=shown(written),
                whole=signed.replace(".", ""),
                decimal=signed + "0",
            )
        )
    number = read_magnitude(text)
    if number is not None:
        return number.copy_negate() if negative else number
    if re.fullmatch(r"[\d.,]+ ?[mbw]", text):
        raise ValueError(
            phrase(
                "%(value)s is ambiguous: its letter may be a unit or a scale. Write all the digits.",
                value=shown(written),
            )
        )
    if _UNIT.search(text):
        raise ValueError(
            phrase(
                "%(value)s holds a currency, a unit or other words, and dropping them could make different "
                "values equal. Write the number alone, and name the unit in the predicate, such as budget_eur.",
                value=shown(written),
            )
        )
    raise ValueError(
        phrase("%(value)s is not one clear number. Write it in digits, such as 40000 or 12.5.", value=shown(written))
    )


def read_magnitude(flat: str) -> Decimal | None:
    """A flattened number with no sign, or None."""
    if (number := read_digits(flat)) is not None:
        return number
    if (scaled := _SCALED.fullmatch(flat)) and scaled[2] in SCALES:
        number = read_digits(scaled[1])
        return None if number is None else number.scaleb(SCALES[scaled[2]], EXACT)
    if _WORDS.fullmatch(flat):
        return _read_english(flat)
    if _CHINESE.fullmatch(flat) and not flat.isascii():
        return _read_chinese(flat)
    return None


def read_digits(flat: str) -> Decimal | None:
    """A lone point is a decimal point. A lone comma is one too, unless it sets off thousands."""
    if _PLAIN.fullmatch(flat):
        return Decimal(flat)
    if grouped := _GROUPED.fullmatch(flat):
        whole = grouped["whole"].replace(grouped["mark"] or ",", "")
        return Decimal(f"{whole}.{grouped['fraction'] or ''}")
    if _DECIMAL_COMMA.fullmatch(flat):
        return Decimal(flat.replace(",", "."))
    return None


@lru_cache(maxsize=1024)
def _read_english(words: str) -> Decimal | None:
    from text_to_num import text2num

    if words.startswith("half a "):
        number = _read_english(words.removeprefix("half "))
        return None if number is None else EXACT.divide(number, 2)
    if words.startswith("a ") and words.split()[1] in SCALES:
        words = f"one {words[2:]}"
    whole, point, rest = words.partition(" point ")
    digits = rest.split()
    scale = SCALES[digits.pop()] if digits and digits[-1] in SCALES else 0
    try:
        fraction = [int(text2num(digit, "en")) for digit in digits]
        units = int(text2num(whole, "en"))
    except ValueError:
        return None
    # text2num takes a lone letter O for zero.
    if whole == "o" or (point and not fraction) or any(digit > 9 for digit in fraction):
        return None
    return Decimal(f"{units}.{''.join(map(str, fraction))}").scaleb(scale, EXACT)


@lru_cache(maxsize=1024)
def _read_chinese(numerals: str) -> Decimal | None:
    # 三四 is "three or four", and cn2an would read 34.
    if _CHINESE_GUESS.fullmatch(numerals):
        return None
    if ("点" in numerals or "." in numerals) and numerals[-1] in "万亿":
        number = read_magnitude(numerals[:-1])
        return None if number is None else number.scaleb(SCALES[numerals[-1]], EXACT)
    import cn2an  # Slow to import, and most bases never need it.

    try:
        return Decimal(str(cn2an.cn2an(numerals, "smart")))
    except (ValueError, LookupError, ArithmeticError):
        return None
