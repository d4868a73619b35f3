"""SQLite leaves old copies of a row in its log and in the gaps of its pages, until both are written anew."""

from django.db import connection

from governance.change import Change
from governance.writers import writers_turn
from graph import rows
from graph.models import Base

_WAIT_FOR_READERS_MS = 2000


def scrub_later(change: Change) -> None:
    """Rewriting the file takes time in step with its size, so the worker does it, once for many erasures."""
    if connection.vendor == "sqlite":
        Base.objects.filter(pk=change.setup.id).update(unscrubbed=True)
        change.wake()


def scrub_files(base_id: int) -> None:
    unscrubbed = Base.objects.filter(pk=base_id, unscrubbed=True)
    if unscrubbed.exists() and empty_log():
        with writers_turn():
            rows.query("VACUUM")
            if empty_log():
                unscrubbed.update(unscrubbed=False)


def empty_log() -> bool:
    """Says whether it could. A long read holds it up, and writers wait as long as it does."""
    if connection.vendor != "sqlite":
        return True
    with writers_turn():
        [(usual_wait,)] = rows.query("PRAGMA busy_timeout")
        rows.query(f"PRAGMA busy_timeout={_WAIT_FOR_READERS_MS}")
        [(held_up, *_)] = rows.query("PRAGMA wal_checkpoint(TRUNCATE)")
        rows.query(f"PRAGMA busy_timeout={usual_wait}")
    return not held_up
