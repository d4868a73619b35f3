"""The observations that wait for the model. The worker queues them, so a write pays nothing for it."""

from collections.abc import Sequence

from django.db.models import Max, Q, QuerySet
from typing_extensions import TypedDict

from governance.change import GOVERNOR, locked
from governance.endpoint.attempts import Standing, standing_of
from governance.endpoint.budgets import Purpose
from governance.models import Extraction
from graph.models import Observation
from graph.models.scoped import id_range

State = Extraction.State
QUEUED_PER_TURN = 1000
# An agent that adds claims takes the observation over. Erasing retracts.
WANTED = Q(observation__interpreted=False, observation__replaced=False, observation__retracted_by=None) & ~Q(
    observation__text=""
)


class Progress(TypedDict):
    state: str
    model: str | None
    read_to: int
    claims: int
    dropped: int
    problem: str | None


def queued(base_id: int) -> QuerySet[Extraction]:
    return Extraction.objects.filter(base_id=base_id, state=State.QUEUED)


def arrivals(base_id: int) -> QuerySet[Observation]:
    """Ids follow the order of commits, so all that is not yet queued comes after the last that is."""
    first, last = id_range(base_id)
    latest = Extraction.objects.filter(observation__id__range=(first, last)).aggregate(id=Max("pk"))["id"]
    return Observation.objects.filter(id__range=((latest or first) + 1, last), interpreted=False)


def queue_arrivals(base_id: int) -> bool:
    """Says whether there were any."""
    ids = list(arrivals(base_id).order_by("id").values_list("id", flat=True)[:QUEUED_PER_TURN])
    if ids:
        with locked(base_id, GOVERNOR):
            rows = [Extraction(observation_id=one, base_id=base_id) for one in ids]
            Extraction.objects.bulk_create(rows, ignore_conflicts=True)
            skip_unwanted(queued(base_id).filter(pk__in=ids))
    return bool(ids)


def skip_unwanted(rows: QuerySet[Extraction]) -> None:
    rows.exclude(WANTED).update(state=State.SKIPPED, problem="")


def follow_retractions(base_id: int) -> None:
    """Call under the lock. A retraction or its undo can also bring observations back, such as a revised one."""
    skip_unwanted(queued(base_id))
    Extraction.objects.filter(WANTED, base_id=base_id, state=State.SKIPPED).update(state=State.QUEUED)


def progress_of(observations: Sequence[Observation]) -> dict[int, Progress]:
    """By id, for those of one base that are, or were, a model's to read."""
    rows = Extraction.objects.in_bulk([one.id for one in observations])
    standing = standing_of(observations[0].base_id) if any(not one.interpreted for one in observations) else None
    return {
        one.id: _progress(one, rows.get(one.id) or Extraction(due_at=one.recorded_at), standing)
        for one in observations
        if one.id in rows or not one.interpreted
    }


def _progress(observation: Observation, row: Extraction, standing: Standing | None) -> Progress:
    if row.state == State.READ:
        state = "read"
    elif observation.interpreted or observation.replaced or observation.retracted_by or not observation.text:
        state = "skipped"
    else:
        state = standing.state_of(row, Purpose.EXTRACTION) if standing else "no_model"
    return {
        "state": state,
        "model": row.model or None,
        "read_to": row.read_to,
        "claims": row.claims,
        "dropped": row.dropped,
        "problem": row.last_problem or None,
    }
