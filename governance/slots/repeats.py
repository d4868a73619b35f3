"""An abridged slot is routed without its repeats, for as long as the kept claims can stand in for them."""

from governance.routing.terms import COMMITTED, CONFLICT, SUPERSEDED, WAITING, Outcome, Part, Verdict
from governance.slots.loading import Slot
from graph.models import Claim


def values_that_need_repeats(slot: Slot, outcome: Outcome) -> set[str]:
    return {
        said.stance[0]
        for said in slot.live
        if said.before_the_cut
        and said.stance[0] not in slot.with_repeats
        and (
            said.id in outcome.read_again
            or said.id in slot.stamped
            or _has_moved(slot, slot.claims[said.id], outcome.verdicts[said.id])
        )
    }


def _has_moved(slot: Slot, claim: Claim, verdict: Verdict) -> bool:
    fact = verdict.ratification
    start = next((stored.valid_from for stored in slot.facts if stored.id == claim.fact_id), None)
    before = claim.reason, claim.cause, claim.crowded, start
    after = verdict.reason, verdict.cause, verdict.crowded, fact.start if fact else None
    if verdict.part is Part.CLOSED or before != after:
        return True
    if (claim.status, verdict.status) == (COMMITTED, SUPERSEDED):
        return False  # Saving takes the repeats along, with no need to load them.
    if (claim.status, claim.holds_until) != (verdict.status, fact.holds_until if fact else None):
        return True
    on_conflict_card = next((card.kind == CONFLICT for card in slot.cards if card.id == claim.card_id), None)
    return claim.status in WAITING and on_conflict_card != (verdict.question and verdict.question.conflict)
