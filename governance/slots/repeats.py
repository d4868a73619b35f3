"""An abridged slot is routed without its repeats, for as long as the kept claims can stand in for them."""

from datetime import datetime

from governance.routing.terms import COMMITTED, CONFLICT, SUPERSEDED, WAITING, Outcome, Part, Verdict
from governance.slots.loading import Slot
from graph.models import Claim


def values_that_need_repeats(slot: Slot, outcome: Outcome) -> set[str]:
    starts = {fact.id: fact.valid_from for fact in slot.facts}
    conflicts = {card.id: card.kind == CONFLICT for card in slot.cards}
    return {
        said.stance[0]
        for said in slot.live
        if said.before_the_cut
        and said.stance[0] not in slot.with_repeats
        and (
            said.id in outcome.read_again
            or said.id in slot.stamped
            or _has_moved(slot.claims[said.id], outcome.verdicts[said.id], starts, conflicts)
        )
    }


def _has_moved(claim: Claim, verdict: Verdict, starts: dict[int, datetime], conflicts: dict[int, bool]) -> bool:
    """Takes each stored fact's start, and whether each stored card is a conflict."""
    fact = verdict.ratification
    before = claim.reason, claim.cause, claim.crowded, starts.get(claim.fact_id or 0)
    after = verdict.reason, verdict.cause, verdict.crowded, fact.start if fact else None
    if verdict.part is Part.CLOSED or before != after:
        return True
    if (claim.status, verdict.status) == (COMMITTED, SUPERSEDED):
        return False  # Saving takes the repeats along, with no need to load them.
    if (claim.status, claim.holds_until) != (verdict.status, fact.holds_until if fact else None):
        return True
    on_conflict_card = conflicts.get(claim.card_id or 0)
    return claim.status in WAITING and on_conflict_card != (verdict.question and verdict.question.conflict)
