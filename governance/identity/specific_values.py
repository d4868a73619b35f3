"""Values that two unrelated entities would hardly share."""

import re
from collections.abc import Iterator

from governance.identity.placeholders import is_placeholder
from governance.identity.terms import INCOMING, Profile, Schema
from graph.text import fold

MOST_VALUES_READ = 200
_PHONE = re.compile(r"\+?[\d(][\d ()./-]{5,22}\d")
_ADDRESS_ONLINE = re.compile(r"[^\s@]+@[^\s@]+\.\w+|(?:https?://|www\.)\S+")
_CODE = re.compile(r"[a-z\d]+(?:[-/_. ]?[a-z\d])*")
_DATE_OR_AMOUNT = re.compile(
    r"(?:1[5-9]|20)\d\d([-/.]?)[01]?\d\1[0-3]?\d(?!\d).*|\d\d?([-/.])\d\d?\2\d{2,4}(?!\d).*|\d{4} ?[-/] ?(?:19|20)\d\d"
    r"|\d+\.\d+|\d+000|\d{1,3}(?:[ .]\d{3})*[ .]000"
)
_QUANTITY = re.compile(r"[a-z]{0,3} ?[\d.]+ ?[a-z]{1,7}|(?:usd|eur|gbp|cny|rmb|jpy) ?[\d.]+|.*(?:19|20)\d\d")
_STREET_ADDRESS = re.compile(r"\d+\w? [^\W\d]+\.? [^\W\d].*|.{2,}[路街道巷]\d+号.*")
_DIGIT = re.compile(r"\d")
_PUNCTUATION = re.compile(r"[\W_]+")
_SIGNIFICANT_DIGITS = 9  # of a phone number, whose country code and trunk prefix come and go


def plain_identifier(value: str) -> str:
    """91-555 is 91555, but a.b@example.org is not ab@example.org."""
    return fold(value) if "@" in value else fold(value).replace("-", "").replace(" ", "")


def identifiers(profile: Profile, schema: Schema) -> Iterator[str]:
    """Without any punctuation, since these only find candidates."""
    for predicate in sorted(schema.identifying.intersection(profile.facts)):
        for value in profile.facts[predicate][:MOST_VALUES_READ]:
            if is_placeholder(value, True):
                continue
            folded = fold(value)
            yield f"{predicate}\n{folded if '@' in folded else _PUNCTUATION.sub('', folded) or folded}"


def own_values(profile: Profile, schema: Schema) -> list[str]:
    values: list[str] = []
    for predicate, held in profile.facts.items():
        if not predicate.startswith(INCOMING):
            identifies = predicate in schema.identifying
            values += [v for v in held[: MOST_VALUES_READ - len(values)] if not is_placeholder(v, identifies)]
    return values


def specific_form(value: str) -> str:
    """A phone number, a code or an address online, without what varies in writing it. Else nothing."""
    if not 6 <= len(value) <= 200 or not (_DIGIT.search(value) or "." in value):
        return ""
    text = value.strip().lower() if value.isascii() else fold(value)
    if _PHONE.fullmatch(text):
        digits = _PUNCTUATION.sub("", text)
        return digits[-_SIGNIFICANT_DIGITS:] if len(digits) >= 7 and not _DATE_OR_AMOUNT.fullmatch(text) else ""
    if _ADDRESS_ONLINE.fullmatch(text):
        return text.removeprefix("https://").removeprefix("http://").removeprefix("www.").rstrip("/")
    if len(text) > 40 or " " in text or not _CODE.fullmatch(text):
        return ""
    code = _PUNCTUATION.sub("", text)
    is_code = len(code) >= 6 and len(_DIGIT.findall(code)) >= 3 and not code.isdigit()
    return code if is_code and not _QUANTITY.fullmatch(text) and not _DATE_OR_AMOUNT.fullmatch(text) else ""


def specific_values(profile: Profile, schema: Schema) -> set[str]:
    return set(map(specific_form, own_values(profile, schema))) - {""}


def telling_values(profile: Profile, schema: Schema) -> set[str]:
    """Too common to link two names, but enough to link two records of one name: a street address, a long title."""
    return {
        _PUNCTUATION.sub("", fold(value))
        for value in own_values(profile, schema)
        if value.count(" ") >= 5 or _STREET_ADDRESS.fullmatch(value)
    }
