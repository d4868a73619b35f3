"""Ranks a question by how much its answer settles or teaches. Lower ranks come first, and equal ones go by age.

There are few ranks, and each holds one kind of card, so any list of cards is a few probes of one index.
"""

from collections.abc import Collection, Iterable
from math import log2

from governance.routing.terms import CORRECTS_RECORD, NOT_INDEPENDENT, UNCORROBORATED
from governance.routing.weighing import Records

# A second source may yet do the work, so these wait a while before they are shown in Today.
IN_GRACE_AT_FIRST = (UNCORROBORATED, NOT_INDEPENDENT)

RULE, CARDINALITY, CORRECTION = 0, 1, 2
_TEACHING_MUCH, DUPLICATE, _TEACHING_LITTLE = range(3, 23), 23, range(24, 42)
_CLAIMS = range(42, 48)
UNDECLARED_CARDINALITY, _UNDECLARED_CONFLICT, _UNDECLARED_CLAIMS = 48, 49, range(50, 56)

OF_KIND = {
    "rule": [RULE],
    "cardinality": [CARDINALITY, UNDECLARED_CARDINALITY],
    "duplicate": [DUPLICATE],
    "conflict": [CORRECTION, *_TEACHING_MUCH, *_TEACHING_LITTLE, _UNDECLARED_CONFLICT],
    "claim": [*_CLAIMS, *_UNDECLARED_CLAIMS],
}
_STEPS_A_DOUBLING = 4


def conflict_rank(
    sides: Iterable[Collection[int]], records: Records, *, reason: str, contests_a_fact: bool, declared: bool
) -> int:
    """Each side is its sources. An answer teaches most when sources with short records are evenly split."""
    if not declared:
        return _UNDECLARED_CONFLICT
    if reason == CORRECTS_RECORD:
        return CORRECTION
    unknown = sorted(sum(1 / (1 + records(source).checked) for source in side) for side in sides)
    worth = max(sum(unknown[:-1]), 0.001) * (2 if contests_a_fact else 1)
    steps = round(_STEPS_A_DOUBLING * log2(worth))
    if steps >= 0:
        return max(_TEACHING_MUCH[-1] - steps, _TEACHING_MUCH[0])
    return min(DUPLICATE - steps, _TEACHING_LITTLE[-1])


def claim_rank(origins: int, *, reason: str, declared: bool) -> int:
    """Cards with a time of grace have ranks of their own, so the oldest of a rank are the first to be due."""
    step = 0 if origins > 3 else 1 if origins > 1 else 2
    return (_CLAIMS if declared else _UNDECLARED_CLAIMS)[2 * step + (reason not in IN_GRACE_AT_FIRST)]
