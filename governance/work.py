"""A base's background work, one short turn at a time."""

from enum import Enum, auto

from governance import backlog, search_index
from governance.change import GOVERNOR, locked
from governance.governor import indexing, turn
from governance.learning.turn import learn
from governance.models import StaleSlot
from governance.outside import recalling
from governance.retractions.scrubbing import scrub_files
from graph import rows
from graph.models import Base


class Left(Enum):
    NOTHING = auto()
    LITTLE = auto()
    MUCH = auto()


def take_turn(base_id: int) -> Left:
    if not Base.objects.filter(pk=base_id, awake=True).exists():
        return Left.NOTHING
    if _leaves_much(base_id):
        return Left.MUCH
    with locked(base_id, GOVERNOR) as change:
        base = change.base
        if base.taught_at or StaleSlot.objects.of(base_id).exists() or turn.queued_pairs(base_id).exists():
            return Left.MUCH
        new_records = indexing.claims_after(base).exists() or search_index.is_behind(base)
        if new_records or base.unscrubbed or recalling.has_recalls_to_issue(base_id):
            return Left.LITTLE
        base.awake = False
        rows.update(Base, [base], ["awake"])
        return Left.NOTHING


def _leaves_much(base_id: int) -> bool:
    """Each job waits for those before it. Facts must be right first, and a pair is judged better once all is found."""
    if backlog.route_stale_slots(base_id) == backlog.SLOTS_PER_TURN:
        return True
    scrub_files(base_id)
    learn(base_id)
    return (
        recalling.recall_falls(base_id) == recalling.FALLS_PER_TURN
        or search_index.index_next(base_id)
        or indexing.index_claims(base_id) == indexing.CLAIMS_PER_TURN
        or turn.govern(base_id) == turn.PAIRS_PER_TURN
    )
