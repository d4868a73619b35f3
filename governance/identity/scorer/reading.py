"""Names and values, cut into the pieces that are compared."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from governance.identity.placeholders import is_placeholder
from governance.identity.terms import Profile

# A hub with thousands of neighbours, or a page of prose, must not cost more than an ordinary profile.
MAX_NAMES, MAX_PREDICATES, MAX_VALUES, MAX_LETTERS = 6, 60, 50, 300
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_PIECE = re.compile(rf"([{_UNSPACED}]+)|([^\W_{_UNSPACED}]+)")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_DIGITS = re.compile(r"\d+")
_NUMBER = re.compile(r"-?\d{1,15}(\.\d+)?")
_PADDING = re.compile(r"^0+(?=\d)|\.0+$")
_MEASURE = re.compile(r"\d{1,4}[a-z]{2,5}")  # 250gb, 12inch, 58th
_CHUNK = re.compile(r"[!-~]*\d[!-~]*")
_HAS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_CODE_LENGTHS = range(4, 21)


@dataclass(frozen=True, slots=True, eq=False)
class Text:
    written: str
    bare: str  # its letters and digits alone
    words: frozenset[str]  # pairs of characters, in scripts without spaces
    digits: frozenset[str]
    codes: frozenset[str]  # pieces that could be a model, serial or phone number
    number: float | None
    is_unspaced: bool


@dataclass(frozen=True, slots=True)
class Reading:
    names: tuple[Text, ...]
    facts: dict[str, tuple[Text, ...]]
    fact_words: frozenset[str]
    words: frozenset[str]
    codes: frozenset[str]
    stated_codes: frozenset[str]  # those that are the whole of a predicate's one value
    bare: str  # all its names and values, to search for a piece however it was spaced


@lru_cache(maxsize=8192)
def read_profile(profile: Profile, identifying: frozenset[str]) -> Reading:
    names = tuple(map(read_text, profile.names[:MAX_NAMES] or ("",)))
    stated = (
        (predicate, _read_values(values, predicate in identifying))
        for predicate, values in islice(profile.facts.items(), MAX_PREDICATES)
    )
    facts = {predicate: values for predicate, values in stated if values}
    values = [value for values in facts.values() for value in values]
    fact_words = frozenset[str]().union(*(value.words for value in values))
    words = fact_words.union(*(name.words for name in names))
    texts = (*names, *values)
    codes = frozenset[str]().union(*(text.codes for text in texts))
    stated_codes = codes.intersection(values[0].bare for values in facts.values() if len(values) == 1)
    return Reading(names, facts, fact_words, words, codes, stated_codes, "\n".join([text.bare for text in texts]))


def _read_values(values: Iterable[str], identifies: bool) -> tuple[Text, ...]:
    texts = (read_text(value) for value in islice(values, MAX_VALUES) if not is_placeholder(value, identifies))
    return tuple({text.bare: text for text in texts if text.bare}.values())


@lru_cache(maxsize=32_768)
def read_text(written: str) -> Text:
    text = written[:MAX_LETTERS].casefold()
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text)))
    words: set[str] = set()
    for run, word in _PIECE.findall(text):
        words.update([word] if word else (run[at : at + 2] for at in range(max(1, len(run) - 1))))
    digits = frozenset(run.lstrip("0") or "0" for run in _DIGITS.findall(text))
    number = float(text) if digits and _NUMBER.fullmatch(text) else None
    # Without its point and sign, 1.5 would be 15.
    bare = _NOT_ALPHANUMERIC.sub("", text) if number is None else _PADDING.sub("", text)
    is_quantity = number is not None and "." in text
    codes = _codes(text, bare) if digits and not is_quantity else frozenset()
    return Text(written, bare, frozenset(words), digits, codes, number, bool(_HAS_UNSPACED.search(text)))


def _codes(text: str, bare: str) -> frozenset[str]:
    chunks = text.split()
    pieces = {_NOT_ALPHANUMERIC.sub("", chunk).lstrip("0") for chunk in _CHUNK.findall(text)}
    if len(chunks) > 1 and all(map(_DIGITS.search, chunks)):
        pieces = {bare}
    return frozenset(piece for piece in pieces if len(piece) in _CODE_LENGTHS and not _MEASURE.fullmatch(piece))
