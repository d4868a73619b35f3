"""The confidence gate."""

import pytest

from governance.identity.confidence import stopped_by
from governance.identity.precedent import History
from governance.identity.terms import KEEP, MERGE, UNSURE, Answer, Profile

ONE, OTHER = Profile(("Alder",)), Profile(("Birch",))
MERGED = History(same_names=(Answer(ONE, OTHER, True),))
KEPT = History(same_names=(Answer(ONE, OTHER, False),))
UNDONE = History(undone=(Answer(ONE, OTHER, False, undid_merge=True),))


@pytest.mark.parametrize(
    ("action", "confidence", "history", "stop"),
    [
        (MERGE, 0.85, History(), ""),
        (MERGE, 0.84, History(), "confidence"),
        (KEEP, 0.84, History(), "confidence"),
        (MERGE, 0.75, MERGED, ""),
        (KEEP, 0.75, KEPT, ""),
        (MERGE, 0.74, MERGED, "confidence"),
        (MERGE, 1.0, KEPT, "history"),
        (KEEP, 1.0, MERGED, "history"),
        (MERGE, 1.0, UNDONE, "undone_merge"),
        (KEEP, 0.9, UNDONE, ""),
        (UNSURE, 1.0, KEPT, "confidence"),
    ],
)
def test_history_moves_the_bar_or_blocks(action, confidence, history, stop):
    assert stopped_by(action, confidence, False, history) == stop


def test_a_type_conflict_stops_only_a_merge():
    assert stopped_by(MERGE, 1.0, True, MERGED) == "type_conflict"
    assert stopped_by(KEEP, 0.9, True, History()) == ""
