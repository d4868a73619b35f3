"""Hands rows of work (`Errand`) to one worker at a time. A killed worker stops renewing, and its rows fall due again.

They are written under the base's lock, like any other change to them.
"""

import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import timedelta
from threading import Event, Thread
from typing import Any, TypeVar

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from governance.change import GOVERNOR, locked
from governance.models.errands import Errand
from graph.phrases import Phrase, wording_of

LEASE = timedelta(seconds=20)
FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=5), timedelta(hours=6)
_E = TypeVar("_E", bound=Errand)


def due(rows: QuerySet[_E]) -> QuerySet[_E]:
    """Longest due first."""
    return rows.filter(due_at__lte=timezone.now()).order_by("due_at", "pk")


def in_hand(rows: QuerySet[_E]) -> QuerySet[_E]:
    return rows.filter(due_at__gt=timezone.now()).exclude(lease="")


@contextmanager
def leased(base_id: int, rows: QuerySet[_E]) -> Iterator[QuerySet[_E]]:
    """Takes those that are due, and gives a query for the ones that it still holds. Run it again before applying."""
    token, done = secrets.token_hex(8), Event()
    held = rows.filter(lease=token)

    def update(these: QuerySet[_E], **values: Any) -> None:
        with locked(base_id, GOVERNOR):
            these.update(**values)

    def keep_renewing() -> None:
        with closing(connection):
            while not done.wait(LEASE.total_seconds() / 4):
                update(held, due_at=timezone.now() + LEASE)

    update(due(rows), lease=token, due_at=timezone.now() + LEASE)
    renewing = Thread(target=keep_renewing, daemon=True)
    renewing.start()
    try:
        yield held
    finally:
        done.set()
        renewing.join()
        update(held, lease="", due_at=timezone.now())


def postpone(held: QuerySet[_E], problem: Phrase) -> None:
    """For rows on which the model gave nothing usable. They wait ever longer, but are never given up."""
    for row in held.all():
        wait = min(FIRST_WAIT * 4 ** min(row.tries, 10), LONGEST_WAIT)
        row.lease, row.due_at, row.tries, row.problem = "", timezone.now() + wait, row.tries + 1, wording_of(problem)
        row.save(update_fields=["lease", "due_at", "tries", "problem"])
