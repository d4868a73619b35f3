"""Cuts text into the terms that it is found by. A Chinese character counts as a word."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

from Stemmer import Stemmer

PIECE, LONGEST_WORD = 4, 40
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\U00020000-\U000323af"
_WORD = re.compile(rf"[{_UNSPACED}]|\d{{1,{LONGEST_WORD}}}|[^\W\d_{_UNSPACED}]{{1,{LONGEST_WORD}}}")
_ALL_UNSPACED = re.compile(f"[{_UNSPACED} ]+")
_THOUSANDS = re.compile(r",(?<=\d,)(?=\d{3}(?!\d))")
_MARKS = re.compile("[\u0300-\u036f\u00ad\u200b\u2060\ufeff]")
# Unicode does not take these apart into a letter and an accent.
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "ħ": "h", "æ": "ae", "œ": "oe"})
_FILLERS = frozenset(
    re.findall(
        r"\w+",
        """a about an and are as at be been by did do does for from had has have he her his how i in is it its me my of
        on or our s she that the their there they this to was we were what when where which who why with you your""",
    )
)


def words_of(text: str) -> list[str]:
    """Without case, width and accents."""
    if not text.isascii():
        bare = _MARKS.sub("", unicodedata.normalize("NFKD", text).casefold())
        text = unicodedata.normalize("NFC", bare).translate(_LETTERS)
    return _WORD.findall(_THOUSANDS.sub("", text.lower()))


def telling(words: list[str]) -> list[str]:
    """Without words such as "the", unless there are no others."""
    return [word for word in words if word not in _FILLERS] or words


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    # Threads must not share a stemmer.
    return str(Stemmer("english", 0).stemWord(word)) if word.isalpha() else word


def terms_of(words: list[str]) -> list[str]:
    """Each word and each pair of neighbours. A pair is still rare where both its words have become common."""
    stems = list(map(stem, telling(words)))
    return [*stems, *map(" ".join, pairwise(stems))]


def name_terms_of(words: list[str]) -> set[str]:
    return {*terms_of(words), *name_stems(words)}.union(*map(_pieces_of, words))


def name_stems(words: list[str]) -> list[str]:
    """Fillers too, and neighbours run together, since people type “obrien” for “O'Brien”."""
    joined = (both for both in map("".join, pairwise(words)) if both.isascii() and both.isalpha())
    return [*map(stem, words), *map(stem, joined)]


def is_unspaced(term: str) -> bool:
    return bool(_ALL_UNSPACED.fullmatch(term))


@lru_cache(maxsize=10_000)
def _pieces_of(word: str) -> tuple[str, ...]:
    """What finds a name by a part of this word. The middle of a number means nothing, so only its start counts."""
    starts = [f"{word[:end]}*" for end in range(2, len(word) if word.isdigit() else min(len(word), PIECE))]
    return (*starts, *([] if word.isdigit() else _runs(word)))


def pieces_sought(part: str) -> list[str]:
    """A word that holds the part has all of these among its pieces."""
    return [f"{part}*"] if part.isdigit() or len(part) < PIECE else _runs(part)


def _runs(word: str) -> list[str]:
    return [f"*{word[start : start + PIECE]}*" for start in range(len(word) - PIECE + 1)]
