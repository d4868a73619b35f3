"""On SQLite, writers queue for a file lock. Its own busy timeout backs off so far that a write starves in an import."""

import fcntl
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DEFAULT_DB_ALIAS, connections

_thread = threading.local()


@contextmanager
def writers_turn() -> Iterator[None]:
    """The kernel wakes the next writer, where the filelock package would poll. A thread may take it again inside."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor != "sqlite" or getattr(_thread, "has_turn", False):
        yield
        return
    descriptor = os.open(f"{database.settings_dict['NAME']}.lock", os.O_CREAT | os.O_RDWR, 0o600)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        _thread.has_turn = True
        yield
    finally:
        _thread.has_turn = False
        os.close(descriptor)
