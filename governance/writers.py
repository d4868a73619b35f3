"""On SQLite, writers queue for a file lock. Its own busy timeout backs off so far that a write starves in an import."""

import fcntl
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections

POLL_SECONDS = 0.001
_thread = threading.local()


class NoTurn(Exception):
    """Another change has held the database for too long."""


@contextmanager
def writers_turn() -> Iterator[None]:
    """A thread may take it again inside. The filelock package would add a tenth to the cost of a single write."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor != "sqlite" or getattr(_thread, "has_turn", False):
        yield
        return
    descriptor = os.open(f"{database.settings_dict['NAME']}.lock", os.O_CREAT | os.O_RDWR, 0o600)
    try:
        _wait_for(descriptor)
        _thread.has_turn = True
        yield
    finally:
        _thread.has_turn = False
        os.close(descriptor)


def _wait_for(descriptor: int) -> None:
    deadline = time.monotonic() + settings.LOCK_SECONDS
    while time.monotonic() < deadline:
        with suppress(BlockingIOError):
            return fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        time.sleep(POLL_SECONDS)
    raise NoTurn(NoTurn.__doc__)
