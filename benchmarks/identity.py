"""How much the judge decides, and how often wrongly: `python -m benchmarks.identity FOLDER [SET...]`.

Each set is judged with weights fitted to the other sets. Its first 200 pairs are the answers, and the rest are scored.
"""

import argparse
import random
import time
from collections import Counter
from pathlib import Path

from benchmarks.refit import examples_of, fit, read_sets, sample_of
from governance.identity.judge import Judge
from governance.identity.terms import KEEP, MERGE, Case, Schema

ANSWERS = 200


def tally(pairs, answers, weights):
    """Counts pairs by outcome and label. As in `ratifact judge`, the sample is the profiles of both."""
    started = time.perf_counter()
    judge = Judge(sample_of([*pairs, *answers]), Schema(), answers, weights)
    built = time.perf_counter()
    opinions = judge.judge([Case(pair.left, pair.right) for pair in pairs])
    seconds = built - started, time.perf_counter() - built
    outcomes = (opinion.action if opinion.applies else "ask" for opinion in opinions)
    return Counter(zip(outcomes, (pair.same for pair in pairs), strict=True)), seconds


def shares(counts):
    decided = counts.total() - counts["ask", True] - counts["ask", False]
    return decided / counts.total(), (counts[MERGE, False] + counts[KEEP, True]) / max(decided, 1)


def cells(counts):
    decided, wrong = shares(counts)
    return f"{decided:.1%} | {wrong:.1%} | {counts[MERGE, False]} of {counts[MERGE, False] + counts[MERGE, True]}"


def other_draws(rows, weights, draws):
    results = []
    for seed in range(draws):
        shuffled = random.Random(seed).sample(rows, len(rows))
        results.append(shares(tally(shuffled[ANSWERS:], shuffled[:ANSWERS], weights)[0]))
    spans = (f"{sum(each) / draws:.1%} ({min(each):.1%} to {max(each):.1%})" for each in zip(*results, strict=True))
    return " | ".join(spans)


def main():
    parser = argparse.ArgumentParser(description="Measure the judge on a folder of labelled pairs.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("sets", nargs="*", metavar="set", help="the sets to measure and pool; all by default")
    parser.add_argument("--shipped", action="store_true", help="use the shipped weights, which have seen these sets")
    parser.add_argument("--draws", type=int, default=0, help="also teach this many random draws of the answers")
    options = parser.parse_args()
    sets = {name: rows for name, rows in read_sets(options.folder).items() if len(rows) > ANSWERS}
    if unknown := set(options.sets) - set(sets):
        parser.error(f"there is no set named {min(unknown)} with more than {ANSWERS} labelled pairs")
    examples = {} if options.shipped else {name: examples_of(rows) for name, rows in sets.items()}

    columns = [
        "Set",
        *(f"{how}: {what}" for how in ("Untaught", "Taught") for what in ("decided", "wrong", "wrong merges")),
    ]
    columns += ["Build, s", "A pair, ms", *(["Draws: decided", "Draws: wrong"] if options.draws else [])]
    print("|", " | ".join(columns), "|\n" + "| --- " * len(columns) + "|")
    all_untaught, all_taught = Counter(), Counter()
    for name in options.sets or sets:
        rows, others = sets[name], [each for other, each in examples.items() if other != name]
        weights = fit(others) if others else None
        untaught, _ = tally(rows[ANSWERS:], [], weights)
        taught, (building, judging) = tally(rows[ANSWERS:], rows[:ANSWERS], weights)
        all_untaught += untaught
        all_taught += taught
        line = (
            f"| {name} | {cells(untaught)} | {cells(taught)} | {building:.2f} | {1000 * judging / taught.total():.2f} |"
        )
        print(line + (f" {other_draws(rows, weights, options.draws)} |" if options.draws else ""), flush=True)
    print(f"| pooled | {cells(all_untaught)} | {cells(all_taught)} |")


if __name__ == "__main__":
    main()
