"""A retraction marks its rows at once. Routing them again is a job that can stop and resume."""

from collections.abc import Sequence

from django.db.models import Min, QuerySet

from governance.backlog import route_again, slots_of
from governance.change import Change, Draft, changing
from governance.extraction.queue import follow_retractions
from governance.gate.lineage import revisions_without
from governance.governor.queue import UNSPOKEN, enqueue, pairs_touching
from governance.models import Pair, Retraction, StaleSlot
from graph import rows
from graph.access import Caller
from graph.facts import among
from graph.models import Claim, Observation, Role
from ledger.models import Entry

Slots = set[tuple[int, int]]


def retract(caller: Caller, retraction: Retraction, *, why: str = "") -> int:
    """Gives its ledger entry, or the earlier one if the target has written nothing since."""
    caller.require(Role.EDITOR)
    with changing(caller) as change:
        same = Retraction.objects.of(change.setup.id).filter(kind=retraction.kind, target_id=retraction.target_id)
        earlier = same.filter(undone=False).order_by("id").last()
        if earlier and not any(marked.exists() for marked in retraction.marked(None)):
            return earlier.entry_id
        entry = change.record("retract", {}, why=why)
        _follow(change, retraction, mark_retracted(change, retraction, entry))
        return entry.id


def mark_retracted(change: Change, retraction: Retraction, entry: Draft) -> Slots:
    retraction.id, retraction.entry_id = change.issue_id(), entry.id
    rows.insert(Retraction, [retraction])
    observations, claims = retraction.marked(None)
    slots = slots_of(claims) | _recount_revisions(change, observations, retracting=True)
    enqueue(change, _pairs_naming(change, claims, "t.asked"))
    claims.update(retracted_by=entry.id)
    count = observations.update(retracted_by=entry.id)
    entry.details["retracted"] = {"kind": retraction.kind, "id": retraction.target_id, "name": retraction.name}
    entry.details["count"] = count
    follow_retractions(change.setup.id)
    change.teach()
    return slots


def undo_retraction(change: Change, entry: Entry) -> None:
    """What another retraction covers too stays retracted."""
    retractions = list(Retraction.objects.of(change.setup.id).filter(undone=False))
    own = next(one for one in retractions if one.entry_id == entry.id)
    for other in retractions:
        for marked in other.marked(entry.id) if other is not own else ():
            marked.update(retracted_by=other.entry_id)
    observations, claims = own.marked(entry.id)
    slots = slots_of(claims) | _recount_revisions(change, observations, retracting=False)
    enqueue(change, _pairs_naming(change, claims, f"t.seen = '{UNSPOKEN}'"), afresh=True)
    _bring_back(claims)
    claims.update(retracted_by=None)
    observations.update(retracted_by=None)
    follow_retractions(change.setup.id)
    own.undone = True
    change.teach()
    _follow(change, own, slots)


def progress_of(retractions: Sequence[Retraction]) -> list[tuple[int, int]]:
    """How many slots the worker has routed for each, and of how many. It takes a base's slots in order."""
    waiting = StaleSlot.objects.of(retractions[0].base_id).aggregate(next=Min("id"))["next"] if retractions else None
    return [
        (min(max((waiting or one.first_slot + one.slots) - one.first_slot, 0), one.slots), one.slots)
        for one in retractions
    ]


def _pairs_naming(change: Change, claims: QuerySet[Claim], condition: str) -> list[Pair]:
    named = {entity for both in claims.values_list("subject_id", "object_id").iterator() for entity in both if entity}
    change.clusters.load(named)
    return pairs_touching({member for one in named for member in change.clusters.members(one)}, condition=condition)


def _recount_revisions(change: Change, observations: QuerySet[Observation], *, retracting: bool) -> Slots:
    changed = revisions_without(change.setup, observations.filter(revising=True), retracting=retracting)
    rows.update(Observation, changed, ["replaced"])
    claims = Claim.objects.filter(observation__in=among([observation.id for observation in changed]))
    _bring_back(claims)
    return slots_of(claims)


def _bring_back(claims: QuerySet[Claim]) -> None:
    """The others keep their tiers: only a kept claim tells loading that its slot has older ones."""
    claims.filter(tier=Claim.Tier.GONE).update(tier=Claim.Tier.WHOLE)


def _follow(change: Change, retraction: Retraction, slots: Slots) -> None:
    route_again(change, slots)
    job = change.unsaved(StaleSlot)
    retraction.first_slot, retraction.slots = job[0].id if job else 0, len(job)
    rows.update(Retraction, [retraction], ["undone", "first_slot", "slots"])
