"""Gives each awake base one worker at a time, and one message that counts, however often its bell is rung."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

from governance.work import Left, take_turn
from governance.writers import writers_turn
from graph import rows
from graph.models import Base

# While single writes trickle in, this lets them gather, so that the governor does not take the lock after each.
PAUSE_NS = 200_000_000
_ADVISORY_CLASS = 0x54_55_52_4E
logger = logging.getLogger(__name__)


def answer_ring(base_id: int, ticket: int | None) -> int | None:
    """Takes a turn, and gives the ticket for the next if one is needed.

    A ticket is the time of the base's next turn. Each turn replaces it, which voids every other message that bears it.
    A base that has just woken needs none.
    """
    awake = Base.objects.filter(pk=base_id, awake=True)
    if ticket is not None:
        # Only what is left of the pause: other bases' turns may have filled it.
        time.sleep(min(max(ticket - time.time_ns(), 0), PAUSE_NS) / 1e9)
        if not awake.filter(next_turn=ticket).exists():
            return None
    with _alone_on(base_id) as is_alone:
        if not is_alone:
            return None
        started = time.perf_counter()
        left = take_turn(base_id)
        logger.info("Took a turn.", extra={"base_id": base_id, "ms": round(1000 * (time.perf_counter() - started), 1)})
    # Whatever was left: a write may have woken the base since, and its ring been turned away.
    ticket = time.time_ns() + (PAUSE_NS if left is Left.LITTLE else 0)
    with writers_turn():
        return ticket if awake.update(next_turn=ticket) else None


@contextmanager
def _alone_on(base_id: int) -> Iterator[bool]:
    """It never waits, and holds up no writer. Either kind of lock ends with a killed process."""
    if connection.vendor == "postgresql":
        [(is_alone,)] = rows.query("SELECT pg_try_advisory_lock(%s, %s)", [_ADVISORY_CLASS, base_id])
        try:
            yield is_alone
        finally:
            if is_alone:
                rows.query("SELECT pg_advisory_unlock(%s, %s)", [_ADVISORY_CLASS, base_id])
        return
    try:
        held = FileLock(settings.HOME / "turns" / f"{base_id}.lock").acquire(blocking=False)
    except Timeout:
        yield False
    else:
        with held:
            yield True
