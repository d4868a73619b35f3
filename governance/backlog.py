"""Routes again the slots that a change reached: a few at once, and more as a job that can stop and resume."""

from collections.abc import Iterable

from django.db.models import QuerySet

from governance.change import GATE, Change, locked
from governance.gate.rereading import reread_claims
from governance.models import StaleSlot
from governance.slots import SlotKey, reroute
from governance.slots.loading import at_head
from graph import rows
from graph.models import Claim

SLOTS_PER_TURN = 500


def slots_of(claims: QuerySet[Claim]) -> set[tuple[int, int]]:
    return set(claims.values_list("subject_id", "predicate_id").distinct())


def route_again(change: Change, slots: Iterable[tuple[int, int]], *, reread: Iterable[tuple[int, int]] = ()) -> None:
    stale = dict.fromkeys(slots, False) | dict.fromkeys(reread, True)
    if not _left_for_later(change, stale, len(stale)):
        _route(change, stale)


def route_keys(change: Change, keys: Iterable[SlotKey], *, written: Iterable[SlotKey] = ()) -> None:
    """A receipt must be true, so the slots that were `written` to are routed at once, however many they are."""
    keys = list(keys)
    change.clusters.load(key[0] for key in keys)
    distinct = sorted({at_head(change.clusters, key) for key in keys})
    later = _left_for_later(change, dict.fromkeys((key[:2] for key in distinct), False), len(distinct))
    reroute(change, [] if later else distinct, written=written)


def _left_for_later(change: Change, stale: dict[tuple[int, int], bool], size: int) -> bool:
    if size > SLOTS_PER_TURN:
        for (subject_id, predicate_id), again in sorted(stale.items()):
            change.new(StaleSlot, subject_id=subject_id, predicate_id=predicate_id, reread=again)
        change.wake()
    return size > SLOTS_PER_TURN


def _route(change: Change, stale: dict[tuple[int, int], bool]) -> None:
    if stale:
        reread_claims(change, [slot for slot, reread in stale.items() if reread])
        reroute(change, [(*slot, "") for slot in sorted(stale)])


def route_stale_slots(base_id: int) -> int:
    """Routes the oldest of them, and says how many."""
    stale = StaleSlot.objects.of(base_id)
    if not stale.exists():
        return 0
    with locked(base_id, GATE) as change:
        turn = list(stale.order_by("id")[:SLOTS_PER_TURN])
        _route(change, {(s.subject_id, s.predicate_id): s.reread for s in sorted(turn, key=lambda s: s.reread)})
        rows.delete(StaleSlot, [slot.id for slot in turn])
    return len(turn)
