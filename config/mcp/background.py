"""Stands in for Celery's broker, worker and beat, with threads: the same tasks, on the same schedule."""

import logging
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from django.conf import settings
from django.db import close_old_connections
from django.utils.module_loading import import_string

from config.worker_lock import work_if_free

# Loading Celery takes a while, and a client's first calls come first.
START_SECONDS = 1
TICK_SECONDS = 1
# How long a call waits for the interpreter after each query, while a task computes.
SWITCH_SECONDS = 0.0005
logger = logging.getLogger(__name__)
Message = tuple[str, Sequence[int]]


class Bell(SimpleQueue[Message]):
    def send_task(self, task: str, arguments: Sequence[int], **options: Any) -> None:
        self.put((task, arguments))


bell = Bell()


def ring_here() -> None:
    """Messages to a broker would pile up, with no worker to read them."""
    settings.TASK_QUEUE = f"{__name__}.bell"


def start() -> None:
    """The threads end with the process. Work is a row, so the next run finds what they leave."""
    sys.setswitchinterval(SWITCH_SECONDS)
    Thread(target=_work, args=("celery", bell), daemon=True).start()
    if settings.MODEL:
        Thread(target=_work, args=("model", Bell()), daemon=True).start()


def _messages(queue: str, rings: Bell) -> Iterator[Message]:
    from config.celery import app

    entries = app.conf.beat_schedule.values()
    intervals = {e["task"]: e["schedule"] for e in entries if e.get("options", {}).get("queue", "celery") == queue}
    due = dict.fromkeys(intervals, 0.0)
    while True:
        for task, interval in intervals.items():
            if due[task] <= time.monotonic():
                due[task] = time.monotonic() + interval
                yield task, ()
        with suppress(Empty):
            yield rings.get(timeout=TICK_SECONDS)


def _work(queue: str, rings: Bell) -> None:
    time.sleep(START_SECONDS)
    for task, arguments in _messages(queue, rings):
        try:
            # A model's work is leased row by row, and a slow call must not keep the lock.
            with nullcontext(True) if queue == "model" else work_if_free() as is_free:
                if is_free:
                    close_old_connections()
                    import_string(task)(*arguments)
        except Exception:
            logger.exception("The task %s failed, and runs again at the next sweep.", task)
