"""What an entity's page is read as of: when facts held, when they were believed, and on which predicate."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from graph.access import Caller
from graph.api.common import parse_moment
from graph.clusters import Clusters
from graph.errors import Invalid
from graph.models import Predicate
from graph.setup import Setup


@dataclass(frozen=True, slots=True)
class Viewpoint:
    setup: Setup
    clusters: Clusters
    entity_id: int
    # None is now.
    valid_at: datetime | None
    known_at: datetime | None
    predicate: Predicate | None

    @property
    def members(self) -> list[int]:
        return self.clusters.members(self.entity_id)

    @property
    def moment(self) -> datetime:
        return self.valid_at or timezone.now()

    @property
    def about(self) -> Q:
        """The claims or facts of the entity, on the chosen predicate."""
        return Q(subject__in=self.members) & (Q(predicate=self.predicate) if self.predicate else Q())


def viewpoint_of(caller: Caller, clusters: Clusters, entity_id: int, query: Mapping[str, Any]) -> Viewpoint:
    valid_at, known_at = (_moment(caller, query.get(name, ""), name) for name in ("valid_at", "known_at"))
    name = query.get("predicate", "")
    predicate = caller.setup.predicate(name)
    if name and not predicate:
        raise Invalid(_("This base has no such predicate."), "predicate")
    return Viewpoint(caller.setup, clusters, entity_id, valid_at, known_at, predicate)


def _moment(caller: Caller, written: str, field: str) -> datetime | None:
    """A date stands for the end of that day, so that what happened on it counts."""
    with suppress(ValueError):
        written = datetime.combine(date.fromisoformat(written), time.max).isoformat()
    return parse_moment(caller, written, field)
