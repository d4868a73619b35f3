"""One turn of learning: read the answers with no lock, then save what they show, and follow it through."""

from collections import defaultdict

from django.db.models import Q

from governance.backlog import route_again, slots_of
from governance.change import LEARNER, Change, locked
from governance.learning.copying import copiers_in
from governance.learning.lessons import Mark, by_answer, read_marks, records_from
from governance.learning.offers import find_offers, save_offers
from governance.learning.reranking import fresh_ranks
from governance.models import Card
from governance.routing.ranking import OF_KIND
from governance.routing.terms import CORROBORATED, OUTWEIGHED, REJECTED_BEFORE
from governance.rules.coverage import active_rules
from governance.tallies import AUTOMATIC, tallies, totals
from graph import rows
from graph.models import Base, Claim, Source

# More slots than this are weighed again only when the answers have grown by a tenth, not after each one.
FEW_SLOTS, GROWTH = 2000, 0.1


def learn(base_id: int) -> None:
    taught_at = Base.objects.values_list("taught_at", flat=True).get(pk=base_id)
    if not taught_at:
        return
    marks = read_marks(base_id)
    copiers = copiers_in(marks, totals(tallies(base_id, AUTOMATIC).filter(name=CORROBORATED)).total())
    with locked(base_id, LEARNER) as change:
        if not change.base.taught_at:
            return  # Another worker has learnt from later answers.
        if slots := _save_findings(change, marks, copiers):
            route_again(change, slots)
    offers, ranks = find_offers(change.setup, marks), fresh_ranks(change.setup)
    with locked(base_id, LEARNER) as change:
        if change.base.taught_at == taught_at:
            save_offers(change, offers)
            rows.update(Card, ranks, ["rank"])
            Base.objects.filter(pk=base_id).update(taught_at=0)


def _save_findings(change: Change, marks: list[Mark], copiers: set[tuple[int, int]]) -> set[tuple[int, int]]:
    """Gives the slots that they may change."""
    sources, records, errs_with = change.setup.sources, records_from(marks), defaultdict(list)
    for one, other in sorted(copiers):
        errs_with[one].append(other)
        errs_with[other].append(one)
    changed = [
        Source(id=source.id, record=records[source.id], shares_errors_with=errs_with[source.id])
        for source in sources.values()
        if (source.record, source.shares_errors_with) != (records[source.id], errs_with[source.id])
    ]
    if not changed:
        return set()
    rows.update(Source, changed, ["record", "shares_errors_with"])
    change.reload_setup()
    before = {(one, other) for one, source in sources.items() for other in source.shares_errors_with if one < other}
    return _follow_copying(change, before, copiers) | _to_weigh_again(change, len(by_answer(marks)))


def _follow_copying(change: Change, before: set[tuple[int, int]], now: set[tuple[int, int]]) -> set[tuple[int, int]]:
    if before == now:
        return set()

    def named(pairs: set[tuple[int, int]]) -> list[list[str]]:
        return [[change.setup.sources[source].key for source in pair] for pair in sorted(pairs)]

    change.record("find_copying", {"found": named(now - before), "cleared": named(before - now)})
    resting_on_it = Q(rule=CORROBORATED) | Q(cause="shared_errors") | Q(reason=REJECTED_BEFORE)
    sources = {source for pair in before ^ now for source in pair}
    return slots_of(Claim.objects.of(change.setup.id).filter(resting_on_it, observation__source_id__in=sources))


def _to_weigh_again(change: Change, answers: int) -> set[tuple[int, int]]:
    if not any(rule.weighs for rule in active_rules(change.setup)):
        return set()
    conflicts = Card.objects.filter(base_id=change.setup.id, open=True, rank__in=OF_KIND["conflict"])
    outweighed = Claim.objects.of(change.setup.id).filter(cause=OUTWEIGHED)
    found = [among.values_list("subject_id", "predicate_id").distinct() for among in (conflicts, outweighed)]
    if abs(answers - change.base.weighed_with) < GROWTH * answers and any(
        among[FEW_SLOTS:].exists() for among in found
    ):
        return set()
    Base.objects.filter(pk=change.setup.id).update(weighed_with=answers)
    return {(subject, predicate) for among in found for subject, predicate in among}
