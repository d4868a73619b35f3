"""A base's background work, one short turn at a time: stale slots, then people's answers, new claims and pairs."""

from enum import Enum, auto

from governance import backlog, recalling
from governance.change import GOVERNOR, locked
from governance.governor import indexing, turn
from governance.learning.turn import learn
from governance.models import StaleSlot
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
    if backlog.route_stale_slots(base_id) == backlog.SLOTS_PER_TURN:
        return Left.MUCH
    scrub_files(base_id)
    learn(base_id)
    if recalling.recall_falls(base_id) == recalling.FALLS_PER_TURN:
        return Left.MUCH
    # A pair is judged better once all that looks like it has been found.
    if indexing.index_claims(base_id) == indexing.CLAIMS_PER_TURN or turn.govern(base_id) == turn.PAIRS_PER_TURN:
        return Left.MUCH
    with locked(base_id, GOVERNOR) as change:
        if change.base.taught_at or StaleSlot.objects.of(base_id).exists() or turn.queued_pairs(base_id).exists():
            return Left.MUCH
        if (
            change.base.unscrubbed
            or indexing.claims_after(change.base).exists()
            or recalling.has_recalls_to_issue(base_id)
        ):
            return Left.LITTLE
        change.base.awake = False
        rows.update(Base, [change.base], ["awake"])
        return Left.NOTHING
