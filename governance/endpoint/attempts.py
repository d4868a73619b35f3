"""Whether a base may call the model now, and what becomes of an attempt that fails."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from governance.change import GOVERNOR, locked
from governance.endpoint.budgets import Budget, Purpose, calls_left, spent_today
from governance.endpoint.client import Client, Endpoint, configured_endpoint
from governance.endpoint.failures import BadReply, Failure, OutOfBudget
from governance.endpoint.leases import due, in_hand, postpone
from governance.models import Exam, ModelOutage
from governance.models.errands import Errand
from governance.writers import writers_turn
from graph.phrases import phrase, wording_of
from graph.setup import Setup, current_setup

FIRST_PAUSE, LONGEST_PAUSE = timedelta(seconds=2), timedelta(minutes=5)
logger = logging.getLogger(__name__)


def exams_of(endpoint: Endpoint) -> QuerySet[Exam]:
    return Exam.objects.filter(model=endpoint.model, endpoint=endpoint.address)


class Standing:
    """How things stand between one base and the model, as read at one moment."""

    def __init__(self, setup: Setup, endpoint: Endpoint) -> None:
        self.setup, self.endpoint, self.day = setup, endpoint, spent_today(setup)
        self.outage = ModelOutage.objects.filter(base_id=setup.id).first()
        self.passed_exam: bool | None = exams_of(endpoint).values_list("passed", flat=True).first()
        self.paused = bool(self.outage and self.outage.retry_at > timezone.now())

    def calls_left(self, purpose: Purpose) -> int:
        return calls_left(self.setup, self.day, purpose)

    def may_call(self, purpose: Purpose) -> bool:
        return not self.paused and self.calls_left(purpose) > 0

    def can_go_on(self, waiting: QuerySet[Any], purpose: Purpose) -> bool:
        """False while these errands only wait for a retry or for budget."""
        return in_hand(waiting).exists() or (self.may_call(purpose) and due(waiting).exists())

    def state_of(self, errand: Errand, purpose: Purpose) -> str:
        """What it waits for: "queue", "reply", "retry" or "budget"."""
        later = errand.due_at > timezone.now()
        if later and errand.lease:
            return "reply"
        if not self.calls_left(purpose):
            return "budget"
        return "retry" if later or self.paused else "queue"


def standing_of(base_id: int) -> Standing | None:
    """None without a model."""
    endpoint = configured_endpoint()
    return Standing(current_setup(base_id), endpoint) if endpoint else None


def end_outages() -> None:
    """For when the endpoint is known to answer again."""
    with writers_turn():
        ModelOutage.objects.all().delete()


@contextmanager
def attempt(standing: Standing, purpose: Purpose, held: QuerySet[Any] | None = None) -> Iterator[Client]:
    """Gives a client on the base's budget. A failure ends the block quietly, and pauses the base's calls.

    If the request may have caused it, the rows in `held` are postponed too.
    """
    base_id, budget = standing.setup.id, Budget(standing.setup.id, purpose)
    try:
        yield Client(standing.endpoint, budget)
    except OutOfBudget:
        pass
    except Failure as failure:
        logger.warning("A call to the model failed, and will be tried again: %s", failure.problem)
        _record(base_id, failure, held)
    except Exception:
        # Otherwise the same rows would fail at once again, until the budget was spent.
        logger.exception("Work for the model failed, and will be tried again.")
        _record(base_id, BadReply(phrase("Ratifact met an error of its own, which is in the worker's log.")), held)
    else:
        if standing.outage and budget.calls:
            with locked(base_id, GOVERNOR):
                # Another worker may have been told to wait meanwhile.
                ModelOutage.objects.filter(base_id=base_id, retry_at__lte=timezone.now()).delete()


def _record(base_id: int, failure: Failure, held: QuerySet[Any] | None) -> None:
    with locked(base_id, GOVERNOR) as change:
        outage, _ = ModelOutage.objects.get_or_create(base_id=base_id)
        pause = min(FIRST_PAUSE * 2 ** min(outage.failures, 10), LONGEST_PAUSE)
        outage.retry_at = max(outage.retry_at, change.now + max(pause, failure.wait))
        outage.failures, outage.problem = outage.failures + 1, wording_of(failure.problem)
        outage.save()
        if held is not None and isinstance(failure, BadReply):
            postpone(held, failure.problem)
