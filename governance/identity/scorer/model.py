"""The odds of a merge: the shipped model, corrected by what a base's people have answered."""

from collections import Counter
from collections.abc import Sequence
from math import copysign, log1p

import numpy as np
from numpy.typing import NDArray

from governance.identity.scorer.features import DIRECTIONS, Evidence
from governance.identity.scorer.weights import Weights

Floats = NDArray[np.float64]

# How far each kind of correction is expected to stray from zero. Few answers then move the model little.
SPREADS = {"scale": 0.25, "intercept": 0.7, "general": 1.3, "local": 1.0}
_MAX_LOCAL_FEATURES = 200
# Answers that nearly all go one way would drag every pair with them. So they may move the log-odds only this far,
# a step further for each answer of the rarer kind, and further for a pair that is just like the answered ones.
_REACH, _REACH_PER_ANSWER, _JUST_LIKE = 0.4, 0.6, 0.3
_NEWTON_STEPS, _LONGEST_STEP = 40, 2.0


class Model:
    def __init__(self, shipped: Weights, examples: Sequence[Evidence], answers: Sequence[bool]) -> None:
        self._intercept, self._slopes = shipped.intercept, np.array(shipped.slopes)
        seen = Counter(name for example in examples for name in example.local)
        self._columns = {name: column for column, (name, _) in enumerate(seen.most_common(_MAX_LOCAL_FEATURES))}
        self._correction: Floats | None = None
        if examples:
            self._examples = np.array([example.general for example in examples])
            self._centre = self._examples.mean(axis=0)
            self._reach = _REACH + _REACH_PER_ANSWER * min(sum(answers), len(answers) - sum(answers))
            spreads = np.repeat(list(SPREADS.values()), [1, 1, len(DIRECTIONS), len(self._columns)])
            odds = self._shipped_odds(examples)
            self._correction = _fit(self._design(examples, odds), odds, np.array(answers, dtype=float), spreads)

    def probabilities(self, pairs: Sequence[Evidence]) -> list[float]:
        if not pairs:
            return []
        odds = self._shipped_odds(pairs)
        if self._correction is not None:
            shifts = self._design(pairs, odds) @ self._correction
            odds = odds + np.array(list(map(self._within_reach, pairs, shifts)))
        return [float(probability) for probability in _sigmoid(odds)]

    def untaught_probabilities(self, pairs: Sequence[Evidence]) -> list[float]:
        return [float(probability) for probability in _sigmoid(self._shipped_odds(pairs))] if pairs else []

    def _within_reach(self, pair: Evidence, shift: float) -> float:
        if abs(shift) <= self._reach:
            return shift
        alike = np.count_nonzero(np.linalg.norm(self._examples - pair.general, axis=1) < _JUST_LIKE)
        return copysign(min(abs(shift), self._reach + log1p(alike)), shift)

    def _shipped_odds(self, pairs: Sequence[Evidence]) -> Floats:
        odds: Floats = np.array([pair.general for pair in pairs]) @ self._slopes + self._intercept
        return odds

    def _design(self, pairs: Sequence[Evidence], odds: Floats) -> Floats:
        local = np.zeros((len(pairs), len(self._columns)))
        for row, pair in zip(local, pairs, strict=True):
            for name, amount in pair.local.items():
                if (column := self._columns.get(name)) is not None:
                    row[column] = amount
        general = np.array([pair.general for pair in pairs]) - self._centre
        return np.column_stack([odds, np.ones(len(pairs)), general, local])


def _fit(design: Floats, odds: Floats, answers: Floats, spreads: Floats) -> Floats:
    """The likeliest correction under a Gaussian prior, by Newton's method. It exists for one-sided answers too."""
    correction, stiffness = np.zeros(len(spreads)), spreads**-2.0
    for _ in range(_NEWTON_STEPS):
        expected = _sigmoid(odds + design @ correction)
        gradient = design.T @ (answers - expected) - stiffness * correction
        curvature = (design.T * (expected * (1 - expected))) @ design + np.diag(stiffness)
        step = np.linalg.solve(curvature, gradient)
        length = np.abs(design @ step).max()
        correction += step / max(1.0, length / _LONGEST_STEP)
        if length < 1e-3:
            break
    return correction


def _sigmoid(odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(odds / 2)
