"""The hedge check's two error rates on model-labelled sentences: `python -m benchmarks.hedges [FILE]`."""

import json
import sys
from datetime import date
from pathlib import Path

from governance.language.support import Assertion, Passage

# Written without sight of the code, and never used to tune it. Once it is, write a new one.
UNSEEN = Path(__file__).with_name("unseen_sentences.jsonl")


def is_held(row):
    return bool(Passage(row["text"], said_on=date(2026, 10, 1)).check(Assertion("", row["value"], row["text"])).doubt)


def main(path):
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    print("| Language | Hedged sentences that pass | Of those, guesses | Plain statements held |")
    print("| --- | --- | --- | --- |")
    for language in sorted({row["language"] for row in rows}):
        verdicts = [(row["kind"], is_held(row)) for row in rows if row["language"] == language]
        errors = (
            [not held for kind, held in verdicts if kind != "statement"],
            [not held for kind, held in verdicts if kind == "guess"],
            [held for kind, held in verdicts if kind == "statement"],
        )
        print(f"| {language} |", *(f"{sum(wrong)} of {len(wrong)} |" for wrong in errors))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else UNSEEN)
