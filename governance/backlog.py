"""Routes again the slots that a change reached: a few at once, and more as a job that can stop and resume."""

import logging
from collections.abc import Iterable

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from governance.change import GATE, Change, locked
from governance.models import StaleSlot
from governance.rereading import reread_claims
from governance.slots import reroute
from graph import rows
from graph.models import Claim

SLOTS_PER_TURN = 500
logger = logging.getLogger(__name__)


def slots_of(claims: QuerySet[Claim]) -> set[tuple[int, int]]:
    return set(claims.values_list("subject_id", "predicate_id").distinct())


def route_again(change: Change, slots: Iterable[tuple[int, int]], *, reread: Iterable[tuple[int, int]] = ()) -> None:
    stale = dict.fromkeys(slots, False) | dict.fromkeys(reread, True)
    (_route if len(stale) <= SLOTS_PER_TURN else route_later)(change, stale)


def route_later(change: Change, stale: dict[tuple[int, int], bool]) -> None:
    for (subject_id, predicate_id), again in stale.items():
        change.new(StaleSlot, subject_id=subject_id, predicate_id=predicate_id, reread=again)
    transaction.on_commit(lambda: ring(change.setup.id))


def _route(change: Change, stale: dict[tuple[int, int], bool]) -> None:
    if stale:
        reread_claims(change, [slot for slot, reread in stale.items() if reread])
        reroute(change, [(*slot, "") for slot in sorted(stale)])


def ring(base_id: int) -> None:
    try:
        import_string(settings.TASK_QUEUE).send_task(
            "governance.tasks.route_stale_slots", [base_id], ignore_result=True
        )
    except Exception as error:
        logger.warning("The broker took no message, so the work waits for the next sweep: %s", error)


def is_busy(base_id: int) -> bool:
    return StaleSlot.objects.of(base_id).exists()


def take_turn(base_id: int) -> bool:
    """Routes the oldest stale slots, and says whether more may be left."""
    with locked(base_id, GATE) as change:
        turn = list(StaleSlot.objects.of(base_id).order_by("id")[:SLOTS_PER_TURN])
        _route(change, {(s.subject_id, s.predicate_id): s.reread for s in sorted(turn, key=lambda s: s.reread)})
        rows.delete(StaleSlot, [stale.id for stale in turn])
    return len(turn) == SLOTS_PER_TURN
