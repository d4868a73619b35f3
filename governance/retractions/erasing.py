"""Erasing retracts an observation, and then removes its words from every row and file."""

from django.db.models import Exists, OuterRef

from governance.change import changing
from governance.inputs import RetractionIn
from governance.retractions.copies import ERASED, blank_copies
from governance.retractions.retracting import mark_retracted
from governance.retractions.scrubbing import empty_log, scrub_later
from governance.retractions.targets import draft_retraction
from governance.slots import reroute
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
        _blank_former_facts(claims)
        scrub_later(change)
    empty_log()
    return entry.id


def _blank_former_facts(claims: list[Claim]) -> None:
    """A value that another observation gives too is no secret of this one."""
    same = {name: OuterRef(name) for name in ("subject_id", "predicate_id", "value")}
    said_elsewhere = Exists(Claim.objects.filter(**same, tier__in=Claim.Tier.values))
    former = FormerFact.objects.filter(
        subject_id__in={claim.subject_id for claim in claims}, value_key__in={claim.value_key for claim in claims}
    )
    former.filter(~said_elsewhere).update(kind=ValueKind.TEXT, value=ERASED, object=None)
