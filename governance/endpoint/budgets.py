"""A base's three daily budgets. Each local day has its own row, so midnight resets them with or without beat."""

from datetime import date
from enum import Enum

from django.db.models import F
from django.utils import timezone

from governance.change import GOVERNOR, locked
from governance.endpoint.client import Meter
from governance.endpoint.failures import OutOfBudget
from governance.models import ModelDay
from graph.setup import Setup


class Purpose(Enum):
    """The counters that a call draws on. Each has its limit on the base, as `daily_` and its name."""

    ADJUDICATION = ("model_calls",)
    SECOND_LOOK = ("model_calls", "second_look_calls")
    EXTRACTION = ("extraction_calls",)


def _today(setup: Setup) -> date:
    return timezone.localdate(timezone=setup.zone)


def spent_today(setup: Setup) -> ModelDay:
    """Unsaved, if the day has no row yet."""
    key = {"base_id": setup.id, "day": _today(setup)}
    return ModelDay.objects.filter(**key).first() or ModelDay(**key)


def calls_left(setup: Setup, day: ModelDay, purpose: Purpose) -> int:
    left: int = min(getattr(setup.base, f"daily_{counter}") - getattr(day, counter) for counter in purpose.value)
    return max(left, 0)


def open_day(setup: Setup) -> None:
    if spent_today(setup).pk is None:
        with locked(setup.id, GOVERNOR):
            spent_today(setup).save()


class Budget(Meter):
    """Reserves each try before it is made, under the base's lock, so racing workers cannot overspend."""

    def __init__(self, base_id: int, purpose: Purpose) -> None:
        super().__init__()
        self._base_id, self._purpose = base_id, purpose

    def reserve_call(self) -> None:
        with locked(self._base_id, GOVERNOR) as change:
            self._day = day = spent_today(change.setup)
            if not calls_left(change.setup, day, self._purpose):
                raise OutOfBudget
            for counter in self._purpose.value:
                setattr(day, counter, getattr(day, counter) + 1)
            day.save()
        super().reserve_call()

    def count_tokens(self, sent: int, received: int) -> None:
        with locked(self._base_id, GOVERNOR):
            ModelDay.objects.filter(pk=self._day.pk).update(
                input_tokens=F("input_tokens") + sent, output_tokens=F("output_tokens") + received
            )
        super().count_tokens(sent, received)
