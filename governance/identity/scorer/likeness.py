"""How alike two texts are, with rare words counting for more."""

from typing import NamedTuple

from rapidfuzz.distance import OSA

from governance.identity.scorer.rarity import Rarity
from governance.identity.scorer.reading import Text

_LEAST_WEIGHT = 0.05
_MAX_LOOSE_WORDS = 12


class Overlap(NamedTuple):
    """The weight of the words that two texts share, and of those that each has alone."""

    shared: float
    fewer_alone: float
    more_alone: float

    @property
    def of_shorter(self) -> float:
        return self.shared and self.shared / (self.shared + self.fewer_alone)

    @property
    def of_longer(self) -> float:
        return self.shared and self.shared / (self.shared + self.more_alone)


def overlap(one: Text, other: Text, rarity: Rarity) -> Overlap:
    shared = weight(one.words & other.words, rarity)
    if one.bare == other.bare:
        return Overlap(max(weight(one.words, rarity), weight(other.words, rarity)), 0.0, 0.0)
    ones, others = one.words - other.words, other.words - one.words
    ones_near, others_near = _loosely_found(ones, others, other.bare), _loosely_found(others, ones, one.bare)
    shared += 0.4 * (weight(ones_near, rarity) + weight(others_near, rarity))
    fewer, more = sorted((weight(ones - ones_near, rarity), weight(others - others_near, rarity)))
    return Overlap(shared, fewer, more)


def weight(words: frozenset[str], rarity: Rarity) -> float:
    return sum(map(rarity.of_word, words)) + _LEAST_WEIGHT * len(words)


def _loosely_found(words: frozenset[str], others: frozenset[str], other_bare: str) -> frozenset[str]:
    """Those that the other side has misspelt, cut short or spaced differently. Numbers must match exactly."""
    candidates = [other for other in others if other.isalpha()] if len(others) <= _MAX_LOOSE_WORDS else []
    found = []
    for word in words:
        if len(word) > 3 and word in other_bare:
            found.append(word)
        elif word.isalpha():
            for other in candidates:
                if (word[0] == other[0] and (word.startswith(other) or other.startswith(word))) or (
                    len(word) > 3 and OSA.normalized_similarity(word, other) >= 0.75
                ):
                    found.append(word)
                    break
    return frozenset(found)


def value_likeness(one: Text, other: Text, rarity: Rarity) -> float:
    """From 0 to 1, for two values that are not equal."""
    if one.number is not None and other.number is not None:
        if "." not in one.written + other.written:  # a year or a serial number: close is not alike
            return 0.0
        return max(0.0, 1 - abs(one.number - other.number) / max(abs(one.number), abs(other.number), 1e-9))
    shorter, longer = sorted((one.bare, other.bare), key=len)
    if len(shorter) > 3 and shorter in longer:
        return 0.9
    spelling = OSA.normalized_similarity(one.bare, other.bare)
    if one.bare in one.codes or other.bare in other.codes:
        return spelling**2
    words = overlap(one, other, rarity)
    return max(spelling**2, 0.6 * words.of_shorter + 0.3 * words.of_longer)
