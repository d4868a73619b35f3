"""How far people's answers let the scorer go beyond what it would do untaught."""

from collections import Counter
from collections.abc import Sequence

from governance.identity.scorer.features import Evidence
from governance.identity.terms import KEEP, MERGE

# The scorer abstains below these. The first holds in a base that it knows nothing of, the second in one that it knows.
_SURE = {MERGE: (0.95, 0.88), KEEP: (0.94, 0.94)}
# It knows a base once it has seen this many answers of the rarer kind.
_ACQUAINTED = 15
# The merges and keeps that it must have seen before it is surer of a verdict than it was untaught. Until then answers
# can only make it abstain. Merging takes more keeps, because near misses are of many kinds.
_ENOUGH_FOR = {MERGE: (10, 40), KEEP: (10, 10)}
# Alike in all but a year or a serial number is how editions and series look. Such a pair is left to people,
# until they have merged this many in spite of that predicate.
_OVERLOOKED = 2


class Experience:
    def __init__(self, examples: Sequence[Evidence], said: Sequence[bool]) -> None:
        """`said` is True for each example that people merged."""
        self._acquaintance = _acquaintance(said)
        self._bolder = {
            action
            for action, (merges, keeps) in _ENOUGH_FOR.items()
            if said.count(True) >= merges and said.count(False) >= keeps
        }
        overlooked: Counter[str] = Counter()
        by_kind: dict[bool, list[bool]] = {True: [], False: []}
        for same, example in zip(said, examples, strict=True):
            by_kind[bool(example.comparisons)].append(same)
            if same:
                overlooked.update(_other_figures(example))
        self._overlooked = {predicate for predicate, count in overlooked.items() if count >= _OVERLOOKED}
        self._is_taught = {has_facts: _acquaintance(answers) == 1 for has_facts, answers in by_kind.items()}

    def may_be_bolder(self, action: str) -> bool:
        return action in self._bolder

    def is_taught_on(self, pair: Evidence) -> bool:
        return self._is_taught[bool(pair.comparisons)]

    def confidence_needed(self, action: str) -> float:
        as_stranger, as_acquaintance = _SURE[action]
        if not self.may_be_bolder(action):
            return as_stranger
        return as_stranger + self._acquaintance * (as_acquaintance - as_stranger)

    def restrained(self, taught: float, untaught: float) -> float:
        """The taught probability of a merge, but no further from even than the answers allow."""
        lowest = 0.0 if self.may_be_bolder(KEEP) else min(untaught, 0.5)
        highest = 1.0 if self.may_be_bolder(MERGE) else max(untaught, 0.5)
        return min(max(taught, lowest), highest)

    def may_be_editions(self, pair: Evidence) -> bool:
        overlooked = self._overlooked if self.may_be_bolder(MERGE) else set()
        return not overlooked.issuperset(_other_figures(pair))


def _other_figures(evidence: Evidence) -> list[str]:
    return [each.predicate for each in evidence.comparisons if each.figures_differ]


def _acquaintance(said: Sequence[bool]) -> float:
    """From 0 to 1. Answers that all go one way do not show where the line runs."""
    return min(said.count(True), said.count(False), _ACQUAINTED) / _ACQUAINTED
