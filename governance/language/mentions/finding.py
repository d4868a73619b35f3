"""Walks through a text, and picks out its mentions."""

import re
from datetime import date
from itertools import pairwise

from governance.language.mentions.amounts import read_figure, read_spelled_number
from governance.language.mentions.days import read_days, read_offset, read_ordinal
from governance.language.mentions.forms import START, forms_starting_with
from governance.language.mentions.meanings import ClearType, Meanings, Mention

_IDENTIFIER = re.compile(r"(?:[a-z][-_/]?|#|\bno\.\s?|第)$")
_CURRENCY = re.compile(r"(?<![a-z])(?:usd|eur|gbp|rmb|cny|jpy|chf|hkd|x)$")
_REST_OF_IDENTIFIER = re.compile(r"(?:[a-z0-9]|[-_./](?=\d))*+")
_WEEKDAY_REACH = 6


def find_mentions(flat: str, span: tuple[int, int], said_on: date, order: str) -> list[Mention]:
    """In the order of the text, leaving out clock times and the digits of identifiers such as PO-1042."""
    mentions: list[Mention] = []
    weekdays = []
    position, end = span
    while found := START.search(flat, position, end):
        start, first_character = found.start(), found.lastgroup or ""
        position = start + 1
        if first_character == "digit" and (rest := _identifier_from(flat, start)):
            position = max(position, rest.end())
        elif match := forms_starting_with(first_character).match(flat, start, end):
            position = match.end()
            meanings, clear_type = _read(match, said_on, order)
            if meanings:
                if match.lastgroup == "weekday":
                    weekdays.append(len(mentions))
                mentions.append(Mention(start, position, meanings, clear_type))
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
        one.clear_type is other.clear_type is date
        and other.start - one.end <= _WEEKDAY_REACH
        and flat[one.end : other.start].strip(" ,，()-") in ("", "the")
        for one, other in pairwise(neighbours)
    )


def _read(match: re.Match[str], said_on: date, order: str) -> tuple[Meanings, ClearType]:
    match match.lastgroup:
        case "digits":
            return read_figure(match, order)
        case "words" | "han_number":
            return read_spelled_number(match)
        case "ordinal":
            return read_ordinal(match)
        case "offset":
            return read_offset(match, said_on)
        case "clock":
            return (), None
        case _:
            return read_days(match, said_on, order)
