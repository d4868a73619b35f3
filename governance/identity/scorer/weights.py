"""The shipped model: a logistic regression over the general features. `benchmarks.refit` makes it."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from governance.identity.scorer.features import DIRECTIONS

SHIPPED = Path(__file__).with_name("weights.json")


class Weights(NamedTuple):
    intercept: float
    slopes: tuple[float, ...]  # in the order of DIRECTIONS

    def save(self, path: Path) -> None:
        named = {"intercept": self.intercept, **dict(zip(DIRECTIONS, self.slopes, strict=True))}
        path.write_text(json.dumps({name: round(value, 3) for name, value in named.items()}, indent=1) + "\n")


@cache
def load_weights(path: Path = SHIPPED) -> Weights:
    named = json.loads(path.read_text())
    return Weights(named["intercept"], tuple(named[name] for name in DIRECTIONS))
