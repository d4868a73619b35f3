"""Each process notes in the database that it lives. The note passes no broker, so each failure shows apart."""

import atexit
import logging
import os
import socket
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import timedelta
from threading import Event, Thread
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from governance.models import Pulse
from governance.writers import NoTurn, writers_turn

INTERVAL, DEAD_AFTER, FORGOTTEN_AFTER = timedelta(seconds=10), timedelta(seconds=30), timedelta(hours=1)
_ADVICE = {
    "key": "has another secret key, so each would refuse the other's sign-ins and links."
    " Give all the same RATIFACT_SECRET_KEY.",
    "broker": "has another broker. The one in files serves a single home, so give all the same REDIS_URL.",
    "model": "differs on whether there is a model. Give all the same RATIFACT_MODEL.",
}
logger = logging.getLogger(__name__)


def own_marks() -> dict[str, Any]:
    in_files = settings.CELERY_BROKER_URL.startswith("filesystem:")
    return {
        "key": salted_hmac("ratifact.pulse", "key", algorithm="sha256").hexdigest()[:16],
        # Machines may know one Redis by different names.
        "broker": f"{socket.gethostname()}:{settings.HOME}" if in_files else "redis",
        "model": bool(settings.MODEL),
    }


def living() -> QuerySet[Pulse]:
    return Pulse.objects.filter(at__gt=timezone.now() - DEAD_AFTER)


def disagreements(others: Iterable[Pulse]) -> list[str]:
    """A sentence for each setting that one of them does not share with this process."""
    own = own_marks()
    differing = {name: other for other in others for name in own if other.marks.get(name) != own[name]}
    return [f"The {other} {_ADVICE[name]}" for name, other in differing.items()]


class Heart:
    """It beats in a thread, so that a long task is not taken for death."""

    def __init__(self, kind: str) -> None:
        self._own: dict[str, Any] = {"kind": kind, "process": f"{socket.gethostname()}:{os.getpid()}"}
        self._task_at, self._stopping = timezone.now(), Event()
        self._thread = Thread(target=self._keep_beating, daemon=True)

    def start(self) -> None:
        logger.info("The process started.", extra={"kind": self._own["kind"]})
        self._thread.start()
        atexit.register(self.stop)

    def note_task(self, **signal: Any) -> None:
        self._task_at = timezone.now()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(timeout=2)

    def _keep_beating(self) -> None:
        while not self._stopping.is_set():
            try:
                self._beat()
            except (DatabaseError, NoTurn, OSError):
                logger.exception("The process could not note that it lives.")
            self._stopping.wait(INTERVAL.total_seconds())
        with suppress(DatabaseError, NoTurn, OSError), closing(connection), writers_turn():
            Pulse.objects.filter(**self._own).delete()

    def _beat(self) -> None:
        with closing(connection), writers_turn():
            now = timezone.now()
            Pulse.objects.update_or_create({"at": now, "task_at": self._task_at, "marks": own_marks()}, **self._own)
            Pulse.objects.filter(at__lt=now - FORGOTTEN_AFTER).delete()
