"""Who does a home's background work. `serve` and `worker` come before `mcp`: their settings say where mail goes."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings


def _open() -> int:
    return os.open(settings.HOME / "worker.lock", os.O_CREAT | os.O_RDWR, 0o600)


def take_over_work() -> None:
    """Until this process ends, or the one that replaces it. Several can hold it at once."""
    descriptor = _open()
    os.set_inheritable(descriptor, True)
    fcntl.flock(descriptor, fcntl.LOCK_SH)


@contextmanager
def work_if_free() -> Iterator[bool]:
    """Says whether no worker, and no other `ratifact mcp`, is at work."""
    descriptor, is_free = _open(), True
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        is_free = False
    try:
        yield is_free
    finally:
        os.close(descriptor)
