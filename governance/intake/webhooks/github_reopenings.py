"""A reopening ends `closed_by` and `closed_on`. Its payload names neither, so they are taken from the closing."""

from governance.gate.receipts import Written
from governance.gate.writing import add_claims
from governance.inputs import ClaimIn, MentionIn
from governance.intake.webhooks import github
from graph.access import Caller
from graph.models import Claim


def end_closing(caller: Caller, subject: MentionIn, written: Written) -> None:
    """Pairs an event with the closing before it or the reopening after it, so either may arrive first."""
    state = written.claims[0]
    claims = (
        Claim.objects.filter(
            subject_id=state.subject_id, observation__source_id=state.observation.source_id, ends=False
        )
        .exclude(status=Claim.Status.RETRACTED)
        .order_by("observation__said_at")
    )
    states, said_at = claims.filter(predicate_id=state.predicate_id), state.observation.said_at
    closing: Claim | None
    reopening: Claim | None
    if state.value == github.OPEN:
        closing, reopening = states.filter(value="closed", observation__said_at__lt=said_at).last(), state
    else:
        closing, reopening = state, states.filter(value=github.OPEN, observation__said_at__gt=said_at).first()
    if closing is None or reopening is None:
        return
    endings = [
        ClaimIn(
            subject=subject,
            predicate=written.setup.predicates[claim.predicate_id].name,
            value=github.account(claim.value) if claim.object_id else claim.value,
            ends=True,
        )
        for claim in claims.filter(observation_id=closing.observation_id).exclude(predicate_id=state.predicate_id)
    ]
    add_claims(caller, reopening.observation_id, endings)
