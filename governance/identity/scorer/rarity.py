"""How rare a word or a value is in the base: 0 when everything has it, 1 when it is one in a thousand or rarer."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from math import log

from governance.identity.scorer.reading import Text, read_profile
from governance.identity.terms import INCOMING, Profile

_RAREST = 1000
# A small sample says little, so it starts with a few imagined entities. They share plain values, seldom links or codes.
_IMAGINED, _PLAIN_SHARE, _LINK_SHARE, _CODE_SHARE = 4, 0.25, 0.05, 0.01


class Rarity:
    def __init__(self, sample: Sequence[Profile], identifying: frozenset[str] = frozenset()) -> None:
        readings = [read_profile(profile, identifying) for profile in sample]
        self._size = len(readings)
        self._words = Counter(chain.from_iterable(reading.words for reading in readings))
        self._codes = Counter(chain.from_iterable(reading.codes for reading in readings))
        self._names = Counter(reading.names[0].bare for reading in readings)
        self._holders = Counter(chain.from_iterable(reading.facts for reading in readings))
        stated: dict[str, list[str]] = defaultdict(list)
        for reading in readings:
            for predicate, values in reading.facts.items():
                stated[predicate].extend([value.bare for value in values])
        self._values = {predicate: Counter(values) for predicate, values in stated.items()}
        self._variety = {predicate: _variety(counts) for predicate, counts in self._values.items()}
        self.often_many = frozenset(p for p, values in stated.items() if len(values) > 1.2 * self._holders[p])
        self._by_count = [_rarity(count, self._size, _PLAIN_SHARE) for count in range(self._size + 1)]

    def of_word(self, word: str) -> float:
        return self._by_count[self._words.get(word, 0)]

    def of_code(self, code: str) -> float:
        return self._by_count[self._codes.get(code, 0)]

    def of_value(self, predicate: str, value: Text) -> float:
        imagined_share = (
            _CODE_SHARE if _is_code(value) else _LINK_SHARE if predicate.startswith(INCOMING) else _PLAIN_SHARE
        )
        return _rarity(self.holders(predicate, value), self._holders.get(predicate, 0), imagined_share)

    def bearers(self, name: Text) -> int:
        return self._names.get(name.bare, 0)

    def holders(self, predicate: str, value: Text) -> int:
        return self._values[predicate].get(value.bare, 0) if predicate in self._values else 0

    def variety(self, predicate: str) -> float:
        """The rarity of a typical value: low for a gender, high for a phone number."""
        return self._variety.get(predicate) or _rarity(0, 0, _PLAIN_SHARE)


def _rarity(count: int, among: int, imagined_share: float) -> float:
    """The pair's own two mentions are left out of the count."""
    share = (max(count - 2, 0) + _IMAGINED * imagined_share) / (max(among - 2, 0) + _IMAGINED)
    return min(1.0, -log(share) / log(_RAREST))


def _variety(counts: Counter[str]) -> float:
    total = counts.total()
    others_alike = sum(count * (count - 1) for count in counts.values()) / total
    return _rarity(round(others_alike) + 1, total, _PLAIN_SHARE)


def _is_code(value: Text) -> bool:
    return "@" in value.written or (value.bare in value.codes and len(value.bare) >= 7)
