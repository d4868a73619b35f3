"""Whether one text repeats another's wording, which shows that it is no second witness."""

import re
from collections.abc import Iterable, Iterator

from governance.language.letters import HAN
from graph.text import fold

PASSAGE_LETTERS = 40
# Any shared passage holds a whole block of the text that is cut into blocks.
_BLOCK = PASSAGE_LETTERS // 2
# These bounds keep repetitive text linear, and the cache small.
_PLACES_PER_BLOCK = 8
_KEPT_LETTERS = 16_000
_KEPT_PAIRS = 1024

_NOT_LETTERS = re.compile(r"[\W\d_]+")
_HAN = re.compile(f"(?=[{HAN}])")

# Keyed by length and hash, so that it keeps no long text alive.
_shared_by_pair: dict[frozenset[tuple[int, int]], list[str]] = {}


def repeats_prose(one: str, other: str, *, apart_from: Iterable[str] = ()) -> bool:
    """Whether they share some 40 letters in a row, not counting digits or the strings in `apart_from`."""
    if min(len(one), len(other)) < PASSAGE_LETTERS // 2:
        return False
    passages = _shared_passages(one, other)
    if not passages:
        return False
    # A name of one letter would be found inside every other word.
    names = sorted((name for name in map(_letters, apart_from) if len(name) > 1), key=len, reverse=True)
    return any(_letters_beyond(names, passage) >= PASSAGE_LETTERS for passage in passages)


def _letters_beyond(names: list[str], passage: str) -> int:
    if any(passage in name for name in names):
        return 0
    for name in names:
        passage = passage.replace(name, " ")
    return len(passage) - passage.count(" ")


def _letters(text: str) -> str:
    letters = _NOT_LETTERS.sub("", fold(text))
    # The filler makes a Chinese character count twice.
    return letters if letters.isascii() else _HAN.sub("_", letters)


def _shared_passages(one: str, other: str) -> list[str]:
    """The longest passages that both hold."""
    key = frozenset((len(text), hash(text)) for text in (one, other))
    passages = _shared_by_pair.get(key)
    if passages is None:
        shorter, longer = sorted((_letters(one), _letters(other)), key=lambda letters: (len(letters), letters))
        passages, room = [], _KEPT_LETTERS
        for passage in sorted(set(_scan(shorter, longer)), key=lambda passage: (-len(passage), passage)):
            if room < PASSAGE_LETTERS:
                break
            passages.append(passage[:room])
            room -= len(passage)
        if len(_shared_by_pair) >= _KEPT_PAIRS:
            _shared_by_pair.clear()
        _shared_by_pair[key] = passages
    return passages


def _scan(scanned: str, indexed: str) -> Iterator[str]:
    if len(scanned) < PASSAGE_LETTERS:
        return
    blocks: dict[str, list[int]] = {}
    for place in range(0, len(indexed) - _BLOCK + 1, _BLOCK):
        places = blocks.setdefault(indexed[place : place + _BLOCK], [])
        if len(places) < _PLACES_PER_BLOCK:
            places.append(place)
    reached = 0
    for at in range(len(scanned) - _BLOCK + 1):
        if at + _BLOCK <= reached:
            continue
        for place in blocks.get(scanned[at : at + _BLOCK], ()):
            back = min(at, place, PASSAGE_LETTERS)
            start = at - _common_length(scanned[at - back : at][::-1], 0, indexed[place - back : place][::-1], 0)
            end = at + _common_length(scanned, at, indexed, place)
            if end - start >= PASSAGE_LETTERS and end > reached:
                reached = end
                yield scanned[start:end]


def _common_length(one: str, at: int, other: str, place: int) -> int:
    length = 0
    for step in (256, 16, 1):
        while len(piece := one[at + length : at + length + step]) == step and other.startswith(piece, place + length):
            length += step
    return length
