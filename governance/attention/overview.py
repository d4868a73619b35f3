"""How a base has been governed, week by week. It reads only tallies, so its cost does not follow the queue's size."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.db.models import Sum
from django.utils import timezone

from governance.models import Card
from governance.tallies import ANSWERED, AUTOMATIC, CLAIMS, OPEN, tallies
from graph.setup import Setup

WEEKS = 12
# The first day of each band of age.
AGES = (0, 1, 3, 7, 14, 30)


@dataclass(slots=True)
class Week:
    monday: date
    # Claims that arrived, and pairs that were decided or asked.
    items: int = 0
    # Cards that first opened in it, and were answered or are still open.
    reached: int = 0
    # By decider.
    automatic: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True, slots=True)
class Overview:
    # Oldest first.
    weeks: list[Week]
    # The open cards in each band of `AGES`, by kind.
    ages: list[Counter[str]]
    # In days. None if no card is open.
    oldest: int | None

    @property
    def items(self) -> int:
        return sum(week.items for week in self.weeks)

    @property
    def reached(self) -> int:
        return sum(week.reached for week in self.weeks)

    @property
    def automatic(self) -> Counter[str]:
        return sum((week.automatic for week in self.weeks), Counter())

    @property
    def open(self) -> Counter[str]:
        return sum(self.ages, Counter())


def share(reached: int, items: int) -> float:
    """An undo can open cards on claims of an earlier week, so there may be more cards than items."""
    return reached / max(items, reached, 1)


def overview_of(setup: Setup) -> Overview:
    today = timezone.localdate(timezone=setup.zone)
    first = _monday(today) - timedelta(weeks=WEEKS - 1)
    weeks = {monday: Week(monday) for monday in (first + timedelta(weeks=n) for n in range(WEEKS))}
    for measure in (CLAIMS, AUTOMATIC, OPEN, ANSWERED):
        for day, name, count in _daily(setup, measure, since=first):
            # A change of time zone can leave a day that is still to come.
            _count(weeks[_monday(min(day, today))], measure, name, count)

    waiting = [(max((today - day).days, 0), kind, count) for day, kind, count in _daily(setup, OPEN)]
    ages: dict[int, Counter[str]] = {start: Counter() for start in AGES}
    for age, kind, count in waiting:
        ages[max(start for start in AGES if start <= age)][kind] += count
    return Overview(list(weeks.values()), list(ages.values()), max((age for age, *_ in waiting), default=None))


def _count(week: Week, measure: str, name: str, count: int) -> None:
    if measure == CLAIMS:
        week.items += count
    elif measure == AUTOMATIC:
        week.automatic[name] += count
        week.items += count if name.startswith("pairs by ") else 0
    else:
        week.reached += count
        week.items += count if name == Card.Kind.DUPLICATE else 0


def _daily(setup: Setup, measure: str, *, since: date = date.min) -> list[tuple[date, str, int]]:
    summed = tallies(setup.id, measure).filter(day__gte=since).values_list("day", "name").annotate(total=Sum("count"))
    return list(summed.filter(total__gt=0))


def _monday(day: date) -> date:
    return day - timedelta(days=day.weekday())
