"""On SQLite, writers queue for a file lock. Its own busy timeout backs off so far that a write starves in an import."""

import fcntl
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections

POLL_SECONDS = 0.001
_thread = threading.local()
# Only one thread of a process polls. Several would take the interpreter from the one that is writing.
_in_this_process = threading.Lock()


class NoTurn(Exception):
    """Another change has held the database for too long."""


@contextmanager
def writers_turn() -> Iterator[None]:
    """A thread may take it again inside. The filelock package would add a tenth to the cost of a single write."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor != "sqlite" or getattr(_thread, "has_turn", False):
        yield
        return
    deadline = time.monotonic() + settings.LOCK_SECONDS
    if not _in_this_process.acquire(timeout=settings.LOCK_SECONDS):
        raise NoTurn(NoTurn.__doc__)
    try:
        with open(f"{database.settings_dict['NAME']}.lock", "ab", buffering=0) as file:
            _wait_for(file.fileno(), deadline)
            _thread.has_turn = True
            yield
    finally:
        _thread.has_turn = False
        _in_this_process.release()


def _wait_for(descriptor: int, deadline: float) -> None:
    while time.monotonic() < deadline:
        with suppress(BlockingIOError):
            return fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        time.sleep(POLL_SECONDS)
    raise NoTurn(NoTurn.__doc__)
