"""Fits the scorer's shipped weights: `python -m benchmarks.refit FOLDER [--without SET] [--out FILE]`.

FOLDER holds one JSON Lines file of labelled pairs for each set, as `ratifact judge --teach` reads them.
"""

import argparse
import os
import random
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import django
import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from governance.identity.scorer.features import DIRECTIONS, gather
from governance.identity.scorer.rarity import Rarity
from governance.identity.scorer.weights import SHIPPED, Weights
from governance.identity.terms import Schema

PENALTY = 5.0
# Rules decide the pairs that have only names, so those count for less.
BARE_NAMES_WEIGHT = 0.2
# Each set is also seen as many small bases with gaps in their facts, which is how a real base starts.
SMALL_BASE_PAIRS, SMALL_BASE_WEIGHT, FACTS_KEPT = 25, 0.3, 0.7


class Examples(NamedTuple):
    features: np.ndarray
    same: np.ndarray
    weights: np.ndarray


def read_sets(folder):
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    from governance.governor.pair_files import PairFiles

    sets = {}
    for path in sorted(folder.glob("*.jsonl")):
        files = PairFiles()
        sets[path.stem] = files.answers(path)
        for place, refusal in files.problems:
            raise SystemExit(f"{place}: {refusal}")
    if not sets:
        raise SystemExit(f"{folder} holds no .jsonl file.")
    return sets


def sample_of(answers):
    return list(dict.fromkeys(side for answer in answers for side in (answer.left, answer.right)))


def examples_of(answers):
    chance = random.Random(0)

    def thinned(profile):
        return replace(profile, facts={p: v for p, v in profile.facts.items() if chance.random() < FACTS_KEPT})

    sparse = [replace(answer, left=thinned(answer.left), right=thinned(answer.right)) for answer in answers]
    small_bases = [sparse[start : start + SMALL_BASE_PAIRS] for start in range(0, len(sparse), SMALL_BASE_PAIRS)]
    rows = []
    for base, weight in [(answers, 1.0), *((base, SMALL_BASE_WEIGHT) for base in small_bases)]:
        rarity = Rarity(sample_of(base))
        for answer in base:
            evidence = gather(answer.left, answer.right, rarity, Schema())
            rows.append((evidence.general, answer.same, weight * (1 if evidence.comparisons else BARE_NAMES_WEIGHT)))
    return Examples(*map(np.array, zip(*rows, strict=True)))


def fit(sets_of_examples):
    """A logistic regression in which no slope may go against its feature's direction."""
    features, same, weights = map(np.concatenate, zip(*sets_of_examples, strict=True))

    def loss_and_gradient(parameters):
        slopes = parameters[1:]
        odds = parameters[0] + features @ slopes
        errors = weights * (expit(odds) - same)
        loss = weights @ (np.logaddexp(0, odds) - same * odds) + PENALTY / 2 * slopes @ slopes
        return loss, np.r_[errors.sum(), features.T @ errors + PENALTY * slopes]

    bounds = [(0 if way > 0 else None, 0 if way < 0 else None) for way in (0, *DIRECTIONS.values())]
    best = minimize(loss_and_gradient, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds).x.tolist()
    return Weights(best[0], tuple(best[1:]))


def main():
    parser = argparse.ArgumentParser(description="Fit the scorer's weights to a folder of labelled pairs.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--without", action="append", default=[], metavar="SET", help="a file's name, less .jsonl")
    parser.add_argument("--out", type=Path, default=SHIPPED, metavar="FILE")
    options = parser.parse_args()
    sets = read_sets(options.folder)
    if unknown := set(options.without) - set(sets):
        parser.error(f"there is no set named {min(unknown)}")
    used = {name: answers for name, answers in sets.items() if answers and name not in options.without}
    if not used:
        parser.error("no labelled pairs are left")
    fit(map(examples_of, used.values())).save(options.out)
    print(f"Fitted to {', '.join(used)}; written to {options.out}")


if __name__ == "__main__":
    main()
