"""What a base's background work is doing."""

from datetime import date, datetime
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from governance.adjudication.waiting import PURPOSES, waiting_for
from governance.endpoint.attempts import Standing, standing_of
from governance.endpoint.budgets import Purpose, calls_left
from governance.extraction.queue import arrivals, queued
from governance.models import Mail, ModelDay
from graph.models import Base


class Spent(TypedDict):
    spent: int
    budget: int


class ModelStatus(TypedDict):
    name: str
    passed_exam: bool | None
    waiting: int
    unread: int
    problem: str | None
    retry_at: datetime | None
    day: date
    calls: dict[str, Spent]
    input_tokens: int
    output_tokens: int


def is_busy(base_id: int) -> bool:
    """Work that only waits for a retry or for budget does not count."""
    awake = Base.objects.filter(pk=base_id, awake=True)
    if awake.exists() or Mail.objects.of(base_id).filter(sent_at=None, tries=0).exists():
        return True
    # The model may have handed work back to the governor since the first read.
    standing = standing_of(base_id)
    if standing is None:
        return False
    working = (standing.can_go_on(queue, purpose) for purpose, queue in _queues(standing).items())
    return arrivals(base_id).exists() or any(working) or awake.exists()


def _queues(standing: Standing) -> dict[Purpose, QuerySet[Any]]:
    pairs = {purpose: waiting_for(standing, purpose) for purpose in PURPOSES}
    return {**pairs, Purpose.EXTRACTION: queued(standing.setup.id)}


def model_status(base_id: int) -> ModelStatus | None:
    """None without a model."""
    if (standing := standing_of(base_id)) is None:
        return None
    day, base = standing.day, standing.setup.base
    return {
        "name": standing.endpoint.model,
        "passed_exam": standing.passed_exam,
        "waiting": sum(waiting_for(standing, purpose).count() for purpose in PURPOSES),
        "unread": queued(base_id).count() + arrivals(base_id).count(),
        "problem": problem_of(standing),
        "retry_at": standing.outage.retry_at if standing.outage and standing.paused else None,
        "day": day.day,
        "calls": {
            counter.removesuffix("_calls"): {
                "spent": getattr(day, counter),
                "budget": getattr(base, f"daily_{counter}"),
            }
            for purpose in Purpose
            for counter in purpose.value
        },
        "input_tokens": day.input_tokens,
        "output_tokens": day.output_tokens,
    }


def problem_of(standing: Standing) -> str | None:
    """A sentence for a banner, while something keeps the model from its work. It counts no queue."""
    queues = _queues(standing)
    if standing.outage and any(queue.exists() for queue in queues.values()):
        return _("%(problem)s Ratifact will try again by itself.") % {"problem": standing.outage}
    if standing.passed_exam is False:
        return _("The model failed its exam, so its verdicts and claims are only proposals.")
    spent = {
        Purpose.ADJUDICATION: _("Today’s budget of model calls is spent. The model goes on at midnight."),
        Purpose.SECOND_LOOK: _("Today’s budget of second looks is spent. They go on at midnight."),
        Purpose.EXTRACTION: _("Today’s budget for extraction is spent. It goes on at midnight."),
    }
    for purpose, queue in queues.items():
        # A budget of 0 is a choice, and no problem.
        if not standing.calls_left(purpose) and calls_left(standing.setup, ModelDay(), purpose) and queue.exists():
            # Second looks draw on the model's budget too.
            shared = purpose is Purpose.SECOND_LOOK and not standing.calls_left(Purpose.ADJUDICATION)
            return spent[Purpose.ADJUDICATION if shared else purpose]
    return None
