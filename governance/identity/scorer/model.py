"""The odds of a merge: the shipped model, corrected by what a base's people have answered."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from governance.identity.scorer.features import DIRECTIONS, Evidence
from governance.identity.scorer.weights import Weights

Floats = NDArray[np.float64]

# How far each kind of correction is expected to stray from zero. Few answers then move the model little.
SPREADS = {"scale": 0.25, "intercept": 0.7, "general": 1.0, "local": 0.8}
_MAX_LOCAL_FEATURES = 200
_NEWTON_STEPS, _LONGEST_STEP = 40, 2.0


class Model:
    def __init__(self, shipped: Weights, examples: Sequence[Evidence], answers: Sequence[bool]) -> None:
        self._intercept, self._slopes = shipped.intercept, np.array(shipped.slopes)
        seen = Counter(name for example in examples for name in example.local)
        self._columns = {name: column for column, (name, _) in enumerate(seen.most_common(_MAX_LOCAL_FEATURES))}
        self._correction: Floats | None = None
        if examples:
            self._centre = np.mean([example.general for example in examples], axis=0)
            spreads = np.repeat(list(SPREADS.values()), [1, 1, len(DIRECTIONS), len(self._columns)])
            odds = self._shipped_odds(examples)
            self._correction = _fit(self._design(examples, odds), odds, np.array(answers, dtype=float), spreads)

    def probabilities(self, pairs: Sequence[Evidence]) -> list[float]:
        if not pairs:
            return []
        odds = self._shipped_odds(pairs)
        if self._correction is not None:
            odds = odds + self._design(pairs, odds) @ self._correction
        return [float(probability) for probability in _sigmoid(odds)]

    def _shipped_odds(self, pairs: Sequence[Evidence]) -> Floats:
        return np.array([pair.general for pair in pairs]) @ self._slopes + self._intercept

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
