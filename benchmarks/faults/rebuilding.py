"""Throws away all that a base has derived, derives it again, and compares. Nothing is saved."""

from collections import Counter

from django.db import transaction

from governance import search_index
from governance.backlog import slots_of
from governance.change import GATE, locked
from governance.models import Card
from governance.slots import reroute
from governance.tallies import ANSWERED, AUTOMATIC, CLAIMS, OPEN, decider_of, tallies, totals
from governance.writers import writers_turn
from graph.clusters import Clusters
from graph.models import Base, Claim, Entity, Fact, Judgment, Posting
from graph.reach import reachable
from graph.search.index import NEWEST_LENGTH
from ledger.models import ActorKind, Entry

_ON_SLOTS = [Card.Kind.CLAIM, Card.Kind.CONFLICT]


def differences(base_id):
    with writers_turn(), transaction.atomic():
        stored = _derived(base_id) | {"tallies": _tallied(base_id)}
        counted = _counted(base_id)
        _rebuild(base_id)
        rebuilt = _derived(base_id) | {"tallies": counted}
        transaction.set_rollback(True)
    for part in stored:
        before, after = Counter(stored[part]), Counter(rebuilt[part])
        if before != after:
            yield f"{part} differ: stored {[*before - after][:3]}, rebuilt {[*after - before][:3]}"


def _rebuild(base_id):
    Entity.objects.of(base_id).update(head_id=None)
    neighbours = {}
    for merge in Judgment.objects.of(base_id).filter(same=True, undone_at=None):
        neighbours.setdefault(merge.left_id, []).append(merge.right_id)
        neighbours.setdefault(merge.right_id, []).append(merge.left_id)
    clusters = Clusters(neighbours)
    for entity in neighbours:
        clusters.group(reachable(entity, neighbours))
    Entity.objects.bulk_update(clusters.entities.values(), ["head_id"], batch_size=200)

    Fact.objects.of(base_id).delete()
    Card.objects.of(base_id).filter(kind__in=_ON_SLOTS).delete()
    claims = Claim.objects.of(base_id)
    claims.update(status="", rule="", reason="", cause="", entry=None, fact_id=None, card_id=None, tier=0)
    with locked(base_id, GATE) as change:
        reroute(change, [(*slot, "") for slot in sorted(slots_of(claims))])

    Posting.objects.of(base_id).delete()
    Base.objects.filter(pk=base_id).update(searchable_to=0)
    while search_index.index_next(base_id):
        pass


def _derived(base_id):
    heads = {one: head or one for one, head in Entity.objects.of(base_id).values_list("id", "head_id")}
    facts = Fact.objects.of(base_id).values_list(
        "subject", "predicate", "value", "valid_from", "valid_to", "rule", "contested"
    )
    cards = Card.objects.of(base_id).filter(open=True, kind__in=_ON_SLOTS)
    cards = cards.values_list("subject", "predicate", "kind", "value_key", "reason")
    # Where a term's holders are split between its two rows depends on the batches in which they came.
    postings = Posting.objects.of(base_id).filter(count__gt=0).values_list("id", "count", "holders")
    return {
        "clusters": [*heads.items()],
        "facts": [(heads[subject], *rest) for subject, *rest in facts],
        "cards": [(heads[subject], *rest) for subject, *rest in cards],
        "statuses": [*Claim.objects.of(base_id).values_list("id", "status", "rule", "reason")],
        "search terms": [(term, count, holders[: NEWEST_LENGTH // 2]) for term, count, holders in postings],
    }


def _tallied(base_id):
    measures = CLAIMS, OPEN, ANSWERED, AUTOMATIC
    return {(measure, name): n for measure in measures for name, n in totals(tallies(base_id, measure)).items()}


def _counted(base_id):
    counts = Counter({(CLAIMS, ""): Claim.objects.of(base_id).count()})
    for kind, is_open, answer in Card.objects.of(base_id).values_list("kind", "open", "answer"):
        counts[OPEN if is_open else ANSWERED, kind] += bool(is_open or answer)
    for entry in Entry.objects.filter(chain=base_id).exclude(actor_kind=ActorKind.PERSON):
        if decider := decider_of(entry.action, entry.details):
            counts[AUTOMATIC, decider] += 1
    return +counts
