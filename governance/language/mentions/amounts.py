"""What a number in running text can mean."""

import re
from decimal import Decimal

from governance.language.mentions.days import days_of_pair
from governance.language.mentions.meanings import ClearType, Day, Meanings
from governance.language.numbers import EXACT, POINT_OR_THOUSANDS, SCALES, read_digits, read_magnitude

_MINUS = re.compile(r"(?:(?<![a-z0-9%-])-|minus\s|negative\s|负|零下)[$€£¥]?$")
_MAY_BE_NEGATIVE = re.compile(r"\([$€£¥]?$|loss|lost|deficit|down|below|fell|drop|owe|overdra|亏|减|降|跌|欠")
_BEFORE_YEAR = re.compile(r"\b(?:in|since|until|from|fy|q\d|of)\s$")
_MEASURE = re.compile(r"[个件台箱元块人名位天吨份套辆张批次岁米克斤]|公斤|美元|欧元|小时")
_DOTTED_DAY = re.compile(r"(\d\d?)\.(\d\d?)")
_POSSIBLE_SCALES = {"m": 6, "mm": 6, "b": 9, "w": 4, "%": -2, "percent": -2}
_MAX_FIGURE = 80


def read_spelled_number(match: re.Match[str]) -> tuple[Meanings, ClearType]:
    words = match[0]
    number = read_magnitude(" ".join(words.split()))
    # "One of them" and 一起 count nothing.
    is_count = words not in ("one", "一") and (len(words) > 1 or _MEASURE.match(match.string, match.end()))
    return () if number is None else (number,), Decimal if is_count else None


def read_figure(match: re.Match[str], order: str) -> tuple[Meanings, ClearType]:
    figure, scale = match["figure"], match["scale"]
    if len(figure) > _MAX_FIGURE:
        return (), None
    before = match.string[max(0, match.start() - 24) : match.start()]
    numbers = _signed(_sizes(figure, scale), before)
    if len(figure) == 4 and not scale and "1000" <= figure <= "2199" and figure.isdecimal():
        is_year = match.string.startswith("年", match.end()) or (figure >= "1800" and _BEFORE_YEAR.search(before))
        if is_year:
            return (*numbers, Day(int(figure), 0, 0)), None
    if not scale and (dotted := _DOTTED_DAY.fullmatch(figure)):
        return (*numbers, *days_of_pair(0, int(dotted[1]), int(dotted[2]), order)), Decimal
    return tuple(numbers), Decimal


def _sizes(figure: str, scale: str | None) -> list[Decimal]:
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
    return sizes


def _signed(sizes: list[Decimal], before: str) -> list[Decimal]:
    negatives = [size.copy_negate() for size in sizes]
    if _MINUS.search(before):
        may_be_bullet = before == "-" or before.endswith("\n-")
        return negatives + sizes if may_be_bullet else negatives
    return sizes + negatives if _MAY_BE_NEGATIVE.search(before) else sizes
