"""What a base's background work is doing."""

from datetime import date, datetime

from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from governance.adjudication.waiting import PURPOSES, can_go_on, waiting_for
from governance.endpoint.attempts import Standing, standing_of
from governance.endpoint.budgets import Purpose
from governance.models import Mail
from graph.models import Base


class Spent(TypedDict):
    spent: int
    budget: int


class ModelStatus(TypedDict):
    name: str
    passed_exam: bool | None
    waiting: int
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
    return standing is not None and (can_go_on(standing) or awake.exists())


def model_status(base_id: int) -> ModelStatus | None:
    """None without a model. `problem` is a sentence for a banner, while something keeps the model from its work."""
    if (standing := standing_of(base_id)) is None:
        return None
    day, base = standing.day, standing.setup.base
    waiting = {purpose: waiting_for(standing, purpose).count() for purpose in PURPOSES}
    return {
        "name": standing.endpoint.model,
        "passed_exam": standing.passed_exam,
        "waiting": sum(waiting.values()),
        "problem": _problem(standing, [purpose for purpose, count in waiting.items() if count]),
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


def _problem(standing: Standing, wanted: list[Purpose]) -> str | None:
    if standing.outage and wanted:
        return _("%(problem)s Ratifact will try again by itself.") % {"problem": standing.outage}
    if standing.passed_exam is False:
        return _("The model failed its exam, so its verdicts are only proposals.")
    if wanted and not standing.calls_left(Purpose.ADJUDICATION):
        return _("Today’s budget of model calls is spent. The model goes on at midnight.")
    if not all(map(standing.calls_left, wanted)):
        return _("Today’s budget of second looks is spent. They go on at midnight.")
    return None
