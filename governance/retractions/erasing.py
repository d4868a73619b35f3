"""Erasing retracts an observation, and then removes its words from every row and file."""

from governance.change import Change, changing
from governance.inputs import RetractionIn
from governance.retractions.copies import ERASED, blank_copies
from governance.retractions.retracting import mark_retracted
from governance.retractions.scrubbing import empty_log, scrub_later
from governance.retractions.targets import draft_retraction
from governance.slots import reroute
from graph import rows
from graph.access import Caller
from graph.models import Claim, FormerFact, Role, ValueKind


def erase(caller: Caller, observation_id: int, *, why: str = "") -> int:
    """Gives the ledger entry. Erasing twice gives the first one."""
    caller.require(Role.ADMIN)
    with changing(caller) as change:
        retraction = draft_retraction(caller, RetractionIn(observation=str(observation_id)))
        observation = retraction.observations().get()
        if observation.erased_by:
            return observation.erased_by
        entry, claims = change.record("erase", {}, why=why), list(retraction.claims())
        slots = mark_retracted(change, retraction, entry) | {(claim.subject_id, claim.predicate_id) for claim in claims}
        reroute(change, [(*slot, "") for slot in sorted(slots)])
        blank_copies(change, observation, claims)
        retraction.claims().update(
            kind=ValueKind.TEXT, value=ERASED, object=None, stray_quote="", quote_start=None, quote_end=None
        )
        retraction.observations().update(text="", author="", audience=[], content_digest="", erased_by=entry.id)
        _reword_former_facts(change, claims)
        scrub_later(change)
    empty_log()
    return entry.id


def _reword_former_facts(change: Change, claims: list[Claim]) -> None:
    """A value that another observation gives too is no secret of this one, so it takes that one's spelling."""
    former = rows.select(FormerFact, "worded_by", (claim.id for claim in claims))
    slots = {(fact.subject_id, fact.predicate_id) for fact in former}
    others = {
        (claim.subject_id, claim.predicate_id, claim.value_key): claim
        for claim in rows.select(Claim, "subject_id predicate_id", slots)
        if claim.value != ERASED
    }
    for fact in former:
        if other := others.get((fact.subject_id, fact.predicate_id, fact.value_key)):
            fact.value, fact.worded_by = other.value, other.id
        else:
            fact.kind, fact.value, fact.object = ValueKind.TEXT.value, ERASED, None
    rows.update(FormerFact, former, ["kind", "value", "object_id", "worded_by"])
