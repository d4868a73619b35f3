"""The proposals that wait for the model. Each has its card meanwhile, so a person can always answer first."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from governance.endpoint.attempts import Standing, standing_of
from governance.endpoint.budgets import Purpose
from governance.models import AgentDecision

Stage = AgentDecision.Stage
PURPOSES = (Purpose.ADJUDICATION, Purpose.SECOND_LOOK)
GRACE = timedelta(hours=1)


def _stages(standing: Standing, purpose: Purpose) -> Sequence[str]:
    if not standing.setup.base.governance:
        return []
    if purpose is Purpose.SECOND_LOOK:
        return [Stage.SECOND_LOOK]
    return [Stage.BATCH] if standing.passed_exam is False else [Stage.BATCH, Stage.EXAM]


def waiting_for(standing: Standing, purpose: Purpose) -> QuerySet[AgentDecision]:
    return AgentDecision.objects.filter(
        base_id=standing.setup.id,
        status=AgentDecision.Status.PROPOSED,
        stage__in=_stages(standing, purpose),
        pair__decision_id=F("id"),
        pair__asked=True,
        pair__for_people=False,
    )


def left_to_the_model(base_id: int, pair_ids: list[int]) -> set[int]:
    """Those of the pairs that Today leaves alone for a while. Any trouble with the model ends that at once."""
    left, standing = set(), standing_of(base_id) if pair_ids else None
    for purpose in PURPOSES:
        if standing and not standing.outage and standing.calls_left(purpose):
            fresh = waiting_for(standing, purpose).filter(pair__in=pair_ids, tries=0, at__gt=timezone.now() - GRACE)
            left |= set(fresh.values_list("pair_id", flat=True))
    return left


def state_of(decision: AgentDecision, standing: Standing | None) -> str | None:
    """What a proposal waits for: "queue", "reply", "retry", "budget", or only a "person"."""
    if decision.status != AgentDecision.Status.PROPOSED:
        return None
    purpose = next((one for one in PURPOSES if standing and decision.stage in _stages(standing, one)), None)
    return standing.state_of(decision, purpose) if standing and purpose else "person"
