"""Whether a quote names another date, number or code than the claim."""

import re
from datetime import date
from decimal import Decimal

from governance.language.letters import HAN
from governance.language.mentions import Day, Mention

_DIGITS = re.compile(r"\d+")
_CODE = re.compile(
    rf"(?:(?<![a-z0-9])([a-z]++) |([{HAN}]))?"
    rf"(?<![a-z0-9])(?=[a-z-]{{0,12}}\d)([a-z0-9]++(?:[-./][a-z0-9]++)*+)(?=([{HAN}])?)"
)


def names_another(value: date | Decimal, mentions: list[Mention]) -> bool:
    """For mentions of which none is the value itself."""
    if isinstance(value, Decimal):
        return any(mention.clear_type is Decimal for mention in mentions)
    # "In October" and "in 2026" leave room for the claim, but do not outweigh another day.
    periods = {Day(value.year, value.month, 0), Day(0, value.month, 0)}
    return any(mention.clear_type is date and periods.isdisjoint(mention.meanings) for mention in mentions)


def names_another_code(value: str, quote: str) -> bool:
    """Gate A38 against A37, or room 14 against room 12: the same shape with other digits. Both are flattened."""
    if not _DIGITS.search(value):
        return False
    said: dict[str, set[str]] = {}
    for match in _CODE.finditer(quote):
        for shape in _shapes(match):
            said.setdefault(shape, set()).add(match[3])
    for match in _CODE.finditer(value):
        code = match[3]
        # A bare number is known by its length only when it is the whole value.
        shapes = [shape for shape in _shapes(match) if code == value or not shape.isdecimal()]
        if not any(code in codes for codes in said.values()) and any(shape in said for shape in shapes):
            return True
    return False


def _shapes(match: re.Match[str]) -> list[str]:
    code = match[3]
    if not code.isdecimal():
        return [_DIGITS.sub("#", code)]
    before, after = match[1] or match[2], match[4]
    return [str(len(code)), *([f"{before} #"] if before else []), *([f"# {after}"] if after else [])]
