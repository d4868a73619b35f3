"""Finds sources that copy each other by the errors that they share. Agreeing on what is right shows nothing."""

from collections import defaultdict

from django.db.models import Q

from governance.backlog import route_again, slots_of
from governance.change import GATE, Change
from governance.models import Ruling
from governance.routing.terms import CORROBORATED
from graph.models import Claim, Source, ValueKind

# Both must hold: this many shared errors, and this share of the errors of the source that has fewer.
SHARED_ERRORS, SHARE_OF_ERRORS = 3, 0.5


def share_errors(one: set[object], other: set[object]) -> bool:
    return len(one & other) >= max(SHARED_ERRORS, SHARE_OF_ERRORS * min(len(one), len(other)))


def update_copying(change: Change, claim_ids: list[int]) -> None:
    """Call when claims were rejected, or their rejection was undone. Only their sources' findings can change."""
    touched = set(Claim.objects.filter(id__in=claim_ids[:1000]).values_list("observation__source_id", flat=True))
    if len(touched) < 2 and not any(change.setup.sources[source].shares_errors_with for source in touched):
        return
    errors = _errors_by_source(change.setup.id)
    found = {source.id: set(source.shares_errors_with) for source in change.setup.sources.values()}
    changed = []
    for one in sorted(touched):
        for other in sorted((errors.keys() | found[one]) - {one}):
            if (copies := share_errors(errors.get(one, set()), errors.get(other, set()))) != (other in found[one]):
                found[one] ^= {other}
                found[other] ^= {one}
                changed.append((one, other, copies))
    if changed:
        _save(change, found, changed)


def _errors_by_source(base_id: int) -> dict[int, set[object]]:
    """A value that was only outdated is no error, and a wrong boolean can only be wrong in one way."""
    rulings = Ruling.objects.of(base_id).filter(accepted=False, until=None, claim__doubt="", claim__ends=False)
    errors: dict[int, set[object]] = defaultdict(set)
    for source, *error in rulings.exclude(claim__kind=ValueKind.BOOLEAN).values_list(
        "claim__observation__source_id", "claim__subject_id", "claim__predicate_id", "claim__value_key"
    ):
        errors[source].add(tuple(error))
    return dict(errors)


def _save(change: Change, found: dict[int, set[int]], changed: list[tuple[int, int, bool]]) -> None:
    sources = {source_id for pair in changed for source_id in pair[:2]}
    for source_id in sources:
        Source.objects.filter(id=source_id).update(shares_errors_with=sorted(found[source_id]))
    keys = {source_id: change.setup.sources[source_id].key for source_id in sources}
    details = {
        "found": [[keys[one], keys[other]] for one, other, copies in changed if copies],
        "cleared": [[keys[one], keys[other]] for one, other, copies in changed if not copies],
    }
    change.record("find_copying", details, actor=GATE)
    change.reload_setup()
    resting_on_it = Q(rule=CORROBORATED) | Q(cause="shared_errors") | Q(reason="rejected_before")
    claims = Claim.objects.of(change.setup.id).filter(resting_on_it, observation__source_id__in=sources)
    route_again(change, slots_of(claims))
