"""Weighs the sides of a conflict by their sources' records, and counts origins that are tied together once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from math import exp, log
from typing import NamedTuple

from governance.routing.independence import dependence
from governance.routing.terms import Said

# A source of which nothing is known is taken to be this often right, on the strength of this many answers.
_PRIOR, _PRIOR_ANSWERS = 0.7, 4
# Its record on other predicates counts as this many answers on the one at hand.
_ELSEWHERE_ANSWERS = 2
_WAYS_TO_BE_WRONG = 3
_HEARD = 16  # origins a side, since each is compared with the others
SURE, RIGHT_TO_BE_SURE, NEWS_AFTER = 0.9, 2, timedelta(days=1)


class Record(NamedTuple):
    """How often people found a source right, on one predicate and on all others."""

    right: int = 0
    checked: int = 0
    right_elsewhere: int = 0
    checked_elsewhere: int = 0

    @property
    def weight(self) -> float:
        elsewhere = (self.right_elsewhere + _PRIOR * _PRIOR_ANSWERS) / (self.checked_elsewhere + _PRIOR_ANSWERS)
        accuracy = (self.right + elsewhere * _ELSEWHERE_ANSWERS) / (self.checked + _ELSEWHERE_ANSWERS)
        return max(0.0, log(_WAYS_TO_BE_WRONG * accuracy / (1 - accuracy)))


# Each source's record on the predicate at hand.
Records = Callable[[int], Record]


@dataclass(frozen=True, slots=True)
class Weighing:
    counted: list[list[Said]]  # for each side, one claim of each independent origin, the weightiest first
    tied: int  # the claims that were left out for being tied to one of those
    best: int | None  # None when two sides weigh the same
    confidence: float = 0.0
    may_be_news: bool = False  # another side spoke well after the best one, so the value may have changed
    sure: bool = False


def weigh(sides: Sequence[Sequence[Said]], records: Records) -> Weighing:
    weights = {source: records(source).weight for source in {said.witness.source for side in sides for said in side}}
    counted: list[list[Said]] = []
    for side in sides:
        counted.append([])
        for said in sorted(side, key=lambda said: (-weights[said.witness.source], said.origin, said.order))[:_HEARD]:
            if not any(dependence(said, other) for other in counted[-1]):
                counted[-1].append(said)
    tied = sum(min(len(side), _HEARD) for side in sides) - sum(map(len, counted))
    scores = [round(sum(weights[said.witness.source] for said in side), 6) for side in counted]
    top = max(scores)
    if not top or scores.count(top) > 1:
        return Weighing(counted, tied, None)
    best = scores.index(top)
    # The last term is the chance that every side is wrong.
    confidence = 1 / (sum(exp(score - top) for score in scores) + exp(-top))
    latest = max(said.order[0] for said in sides[best])
    news = any(said.order[0] - latest > NEWS_AFTER for side in sides for said in side)
    proven = any(records(said.witness.source).right >= RIGHT_TO_BE_SURE for said in counted[best])
    return Weighing(counted, tied, best, confidence, news, confidence >= SURE and proven and not news)
