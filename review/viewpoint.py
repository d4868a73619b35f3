"""What an entity's page is read as of: when facts held, when they were believed, and on which predicate."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from graph.errors import Invalid
from graph.facts import facts_at
from graph.models import Predicate
from graph.setup import Setup
from graph.times import in_utc


@dataclass(frozen=True, slots=True)
class Viewpoint:
    setup: Setup
    members: list[int]
    # None is now.
    valid_at: datetime | None
    known_at: datetime | None
    predicate: Predicate | None

    @property
    def moment(self) -> datetime:
        return self.valid_at or timezone.now()

    @property
    def about(self) -> Q:
        """The claims or facts of the entity, on the chosen predicate."""
        return Q(subject__in=self.members) & (Q(predicate=self.predicate) if self.predicate else Q())

    def facts_of(self, subjects: Collection[int]) -> list[QuerySet[Any]]:
        when = {"valid_at": self.valid_at, "known_at": self.known_at}
        tables = facts_at(self.setup.id, members=subjects, predicate=self.predicate, **when)
        return [table.select_related("predicate") for table in tables] if subjects else []


def viewpoint_of(setup: Setup, members: list[int], query: Mapping[str, Any]) -> Viewpoint:
    valid_at, known_at = (_moment(setup, query.get(name, "")) for name in ("valid_at", "known_at"))
    name = query.get("predicate", "")
    predicate = setup.predicate(name)
    if name and not predicate:
        raise Invalid(_("This base has no such predicate."), "predicate")
    return Viewpoint(setup, members, valid_at, known_at, predicate)


def _moment(setup: Setup, written: str) -> datetime | None:
    """A date stands for the end of that day, so that what happened on it counts."""
    with suppress(ValueError):
        written = datetime.combine(date.fromisoformat(written), time.max).isoformat()
    try:
        return in_utc(datetime.fromisoformat(written), setup.zone) if written else None
    except ValueError:
        raise Invalid(_("Give a date such as 2026-09-01, or a time such as 2026-09-01T09:00.")) from None
