"""The two error rates on model-labelled sentences. The cue lists were tuned on them, so this guards, not measures."""

import json
from datetime import date
from pathlib import Path

import pytest

from governance.language.support import Assertion, Passage

LINES = (Path(__file__).parents[1] / "data" / "hedges.jsonl").read_text(encoding="utf-8").splitlines()
ROWS = [json.loads(line) for line in LINES]


def is_held(row, quoted):
    passage = Passage(row["text"], said_on=date(2026, 10, 1))
    return bool(passage.check(Assertion("PO-1042", row["value"], row[quoted])).doubt)


@pytest.mark.parametrize("quoted", ["text", "value"])
@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(("hedged", "allowed"), [(True, 0.02), (False, 0.05)], ids=["hedges pass", "statements held"])
def test_errors_are_rare(hedged, allowed, language, quoted):
    rows = [row for row in ROWS if row["language"] == language and (row["kind"] != "statement") == hedged]
    wrong = [row["text"] for row in rows if is_held(row, quoted) != hedged]
    assert len(wrong) / len(rows) <= allowed, wrong
