"""Verdicts on model-labelled pairs of names. The rules were tuned on them, so this guards and does not measure."""

import json
from pathlib import Path

import pytest

from governance.identity.judge import Judge
from governance.identity.terms import MERGE, Case, Profile, Schema

PAIRS = Path(__file__).parents[1] / "data" / "name_pairs.jsonl"


def opinions_on(pairs):
    return Judge([side for pair in pairs for side in pair], Schema(), []).judge([Case(*pair) for pair in pairs])


def test_most_pairs_are_decided_and_nearly_all_rightly():
    rows = [json.loads(line) for line in PAIRS.read_text(encoding="utf-8").splitlines()]
    pairs = [[Profile((row[side]["name"],), row[side]["type"]) for side in ("left", "right")] for row in rows]
    decided = [
        (opinion.action == MERGE, row["same"])
        for row, opinion in zip(rows, opinions_on(pairs), strict=True)
        if opinion.applies
    ]
    assert len(decided) >= 0.75 * len(rows)
    assert sum(merged == same for merged, same in decided) >= 0.98 * len(decided)
    assert (True, False) not in decided


@pytest.mark.parametrize(
    ("one", "other", "kind"),
    [
        ("Dr. Iris Okafor", "Iris Okafor", "person"),
        ("Okafor", "Iris Okafor", "person"),
        ("Bob Lind", "Robert Lind", "person"),
        ("Acme", "Acme Holdings", "company"),
        ("Veltrane", "Veltrame", "company"),
        ("苹果", "Apple", "company"),
    ],
)
def test_what_names_cannot_settle_is_asked(one, other, kind):
    [opinion] = opinions_on([[Profile((one,), kind), Profile((other,), kind)]])
    assert not opinion.applies
