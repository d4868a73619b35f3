"""A name taken apart once, so that comparing it is cheap."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from governance.identity.names.acronyms import spells
from governance.identity.names.legal_forms import trailing_form
from governance.identity.names.numerals import HAN_NUMERALS, NUMBER_WORDS, han_number, number_of
from governance.identity.names.vocabulary import ABBREVIATIONS, NUMBER_LABELS, POSSESSIVE, QUALIFIERS, REGIONS
from graph.entity_types import PERSON
from graph.text import fold

MOST_WORDS = 64  # beyond this it is a passage, and only its start is compared
_MOST_BRACKETS = 3

_HAN = "\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_LETTER = rf"[^\W\d_{_HAN}]"
_COUNTERS = "号期代届年季版中厂院局所部"
_SILENT = r"""\s_.,;:!?'"`()\[\]{}/\\|~\-‐-―“”„«»‹›·•・、。《》〈〉「」『』【】"""
_WORD = re.compile(
    rf"""([{_SILENT}]{{0,8}}?)(
        [A-Za-z](?:\.\ ?[A-Za-z](?![^\W_]))+            # U.S., B. V.
      | (?<=\w)'[sS](?![^\W_])
      | (?=[a-f]+\d+[a-f]+\d)[a-f\d]{{6,64}}(?!\w)     # a hash is one code
      | {_LETTER}+(?:'(?![sS]\b){_LETTER}+)*
      | \d{{1,3}}(?:,\d{{3}})+(?!\d)
      | \d+(?:\.\d+)*(?:{_LETTER}|\d)*                  # 3.1, 4o, 320neo
      | (?<=第)[{HAN_NUMERALS}]{{1,8}} | [{HAN_NUMERALS}]{{1,8}}(?=[{_COUNTERS}]|$)
      | ^\.(?=[A-Za-z]) | (?<![^\s(])-(?=\d) | (?<=\b[A-Z])-$   # .NET, -5, A-
      | [^{_SILENT}]
    )""",
    re.VERBOSE,
)
_PLAIN = re.compile(r"[A-Za-z]+(?: [A-Za-z]+)*")
_NEEDLESS_SPACE = re.compile(r"(?<!\d) | (?!\d)|'")
_HAS_HAN = re.compile(f"[{_HAN}]")
_BRACKETS = re.compile(r"\s*\(([^()]{2,80})\)")
_TICKER = re.compile(r"(?:NYSE|NASDAQ|Nasdaq|LSE|HKEX|TSX|ASX) ?: ?[\w.]+")
_LATIN_ACCENT = re.compile("(?<=[A-Za-z])[\u0300-\u036f]+")
_UNSEEN = str.maketrans("’‘ʼ´øØłŁđĐı", "''''oOlLdDi", "™®©\0\u00ad\u200b\u2060\ufeff")


@dataclass(slots=True, eq=False)
class Name:
    """From `words` on, this is the name without its legal form, a leading "The" or a bracketed acronym."""

    folded: str
    words: tuple[str, ...]  # in lower case; each Chinese character is one
    written: tuple[str, ...]  # the same words in their own case
    gaps: tuple[str, ...]  # the spacing and punctuation before each
    letters: str  # the words run together
    legal_form: str
    acronym: str
    terms: tuple[str, ...]  # the words with abbreviations spelled out and numbers in digits
    stem: tuple[str, ...]  # the terms without numbers and their labels
    numbers: tuple[str, ...]
    is_chinese: bool
    is_cased: bool  # it has capitals and small letters, so they say which words are names


@lru_cache(maxsize=20_000)
def parse(text: str, family: str = "") -> Name:
    folded = fold(text)
    if not text.isascii() or "\0" in text:
        text = _without_accents(text.translate(_UNSEEN))
    is_chinese = not text.isascii() and bool(_HAS_HAN.search(text))
    acronym = ""
    if "(" in text:
        text, acronym = _without_acronym(text)
    gaps, written, words = _split(text.strip())
    if len(words) > 1 and family != PERSON:
        if words[0] == "the":
            gaps, written, words = gaps[1:], written[1:], words[1:]
        elif words[-1] == "the":
            gaps, written, words = gaps[:-1], written[:-1], words[:-1]
    legal_form, length = trailing_form(words, written, family)
    if length:
        gaps, written, words = gaps[:-length], written[:-length], words[:-length]
    letters = _run_together(words)
    gaps, written, words = gaps[:MOST_WORDS], written[:MOST_WORDS], words[:MOST_WORDS]
    terms, stem, numbers = _read_numbers(words, written, family)
    is_cased = not (text.islower() or text.isupper())
    return Name(folded, words, written, gaps, letters, legal_form, acronym, terms, stem, numbers, is_chinese, is_cased)


def _without_accents(text: str) -> str:
    return unicodedata.normalize("NFC", _LATIN_ACCENT.sub("", unicodedata.normalize("NFKD", text)))


def _split(text: str) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]:
    if _PLAIN.fullmatch(text):
        written = tuple(text.split())
        return (" ",) * len(written), written, tuple(text.lower().split())
    found = _WORD.findall(text)
    if not found:
        return (), (), ()
    gaps, written = zip(*found, strict=True)
    return gaps, written, tuple([word.casefold() if word.isalnum() else _tidy(word) for word in written])


def _tidy(word: str) -> str:
    word = word.casefold()
    if word == "&":
        return "and"
    if len(word) == 1 or word == POSSESSIVE:
        return word
    return word.replace(",", "") if word[0].isdigit() else word.replace(".", "").replace(" ", "").replace("'", "")


def _run_together(words: tuple[str, ...]) -> str:
    """Numbers stay apart: 1-23 is not 12-3."""
    letters = "".join(words)
    if letters.isalpha():
        return letters
    return _NEEDLESS_SPACE.sub("", " ".join(words))


def _without_acronym(text: str) -> tuple[str, str]:
    for brackets in islice(_BRACKETS.finditer(text), _MOST_BRACKETS):
        inside, before, after = brackets[1].strip('"“” '), text[: brackets.start()], text[brackets.end() :]
        if before and _is_ticker(inside, after=before):
            return before + after, ""
        if acronym := _as_acronym(inside, of=before):
            return before + after, acronym
        if not after and (acronym := _as_acronym(before, of=inside)) and inside.isascii():
            return inside, acronym
    return text, ""


def _is_ticker(inside: str, *, after: str) -> bool:
    """Apple (NASDAQ: AAPL); Tesla, Inc. (TSLA)."""
    if _TICKER.fullmatch(inside):
        return True
    is_symbol = inside.isalpha() and inside.isupper() and 3 <= len(inside) <= 5 and inside.lower() not in REGIONS
    return is_symbol and inside[0] == after[0] and after.endswith(("Inc.", "Inc", "Corp.", "Corp"))


def _as_acronym(short: str, *, of: str) -> str:
    letters = short.replace(".", "").replace("&", "").casefold()
    if not letters.isalnum() or not letters.isascii():
        return ""
    if _HAS_HAN.search(of):
        # The acronym of a Chinese name comes from its English one, and cannot be checked.
        plausible = short.isupper() and letters.isalpha() and 3 <= len(letters) <= 6
        return letters if plausible and letters not in QUALIFIERS and letters not in NUMBER_WORDS else ""
    _, written, words = _split(of.strip())
    _, length = trailing_form(words, written, "")
    if letters in REGIONS and words[:1] != (letters,) and len(words) - length != len(letters):
        return ""
    start = 1 if words and (words[0] in REGIONS or words[0] == "the") else 0  # U.S. Food and Drug Administration
    readings = (words, words[: len(words) - length], words[start:])
    return letters if any(spells(letters, reading) for reading in readings) else ""


def _read_numbers(
    words: tuple[str, ...], written: tuple[str, ...], family: str
) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]:
    joined = "".join(words)
    if joined.isascii() and joined.isalpha() and NUMBER_WORDS.isdisjoint(words):
        plain = words if ABBREVIATIONS.keys().isdisjoint(words) else tuple([ABBREVIATIONS.get(w, w) for w in words])
        return plain, plain, ()
    values = [_value(word, at, written, family) for at, word in enumerate(words)]
    if "v" in words:
        # The v of "v2" is a label, and that of "Roe v. Wade" a word. Only a last one is five.
        values[:-1] = ["" if word == "v" else value for word, value in zip(words[:-1], values, strict=False)]
    terms, stem, numbers = [], [], []
    for at, (word, value) in enumerate(zip(words, values, strict=True)):
        if value:
            terms.append(value)
            numbers.append(value)
        elif word not in NUMBER_LABELS or not any(values[max(at - 1, 0) : at + 2]):
            terms.append(ABBREVIATIONS.get(word, word))
            stem.append(terms[-1])
    return tuple(terms), tuple(stem), tuple(numbers)


def _value(word: str, at: int, written: tuple[str, ...], family: str) -> str:
    if word.isalpha() and word not in NUMBER_WORDS and word[0] not in HAN_NUMERALS:
        return ""
    if word[0] in HAN_NUMERALS:
        after = written[at + 1] if at + 1 < len(written) else _COUNTERS[0]
        counts = after in _COUNTERS or (at > 0 and written[at - 1] == "第")
        return han_number(word) if counts and family != PERSON else ""
    if family == PERSON and len(word) == 1 and word.isalpha() and at < len(written) - 1:
        return ""  # an initial
    if len(word) > 1 and word.isalnum() and not word.isalpha() and word[0].isalpha():
        return word  # a hash
    return number_of(word, written[at], leads=at == 0)
