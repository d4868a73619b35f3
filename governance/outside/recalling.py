"""Tells whoever received a fact that it has fallen.

The worker gathers falls into one draft for each answer or export, and issues the drafts when no fall is left.
So a retraction of any size sends each of them one recall.
"""

from collections.abc import Collection
from itertools import islice

from governance.change import GATE, Change, locked
from governance.governor import merging
from governance.governor.releasing import release_derivations
from governance.models import Pair
from governance.outside.recipients import Losses, departures_about, losses_from
from graph import rows
from graph.models import Departure, Fall, FormerFact, Recall
from graph.relations import is_transitive

FALLS_PER_TURN, FACTS_NAMED = 2000, 50


def has_recalls_to_issue(base_id: int) -> bool:
    return Fall.objects.of(base_id).exists() or Recall.objects.of(base_id).filter(number=None).exists()


def recall_falls(base_id: int) -> int:
    """One turn of the worker. Gives how many falls it took."""
    if not has_recalls_to_issue(base_id):
        return 0
    with locked(base_id, GATE) as change:
        falls = list(Fall.objects.of(base_id).order_by("id")[:FALLS_PER_TURN])
        versions = rows.select(FormerFact, "fact_id", (fall.fact_id for fall in falls))
        add_losses(change, losses_from(change, falls, versions))
        rows.delete(Fall, [fall.id for fall in falls])
        predicates = {version.predicate_id for version in versions}
        if any(is_transitive(change.setup, predicate_id) for predicate_id in predicates):
            release_derivations(change)
        if len(falls) < FALLS_PER_TURN:
            _issue(change)
    return len(falls)


def add_losses(change: Change, losses: Losses) -> None:
    drafts = _drafts_for(change, losses)
    for draft in drafts:
        groups = losses[draft.departure_id]
        draft.fallen += sum(map(len, groups))
        first = (loss for group in groups for loss in group[:FACTS_NAMED])
        draft.facts = [*draft.facts, *islice(first, FACTS_NAMED - len(draft.facts))]
    rows.update(Recall, drafts, ["fallen", "facts"])


def recall_merge(change: Change, pair: Pair) -> None:
    """Call once the pair's merge is saved as undone, and before its cluster parts."""
    members = change.clusters.members(pair.left_id)
    merges = [j for j in merging.judgments_among(members) if j.joins or (j.same and j.undone_at == change.now)]
    named = departures_about(change.setup.id, members)

    def left_merged(departure_id: int) -> bool:
        joined = merging.component(pair.left_id, (merge for merge in merges if merge.id < departure_id))
        return pair.right_id in joined and not joined.isdisjoint(named[departure_id])

    drafts = _drafts_for(change, [*filter(left_merged, named)])
    for draft in drafts:
        draft.partings = [*draft.partings, [pair.left_id, pair.right_id]]
    rows.update(Recall, drafts, ["partings"])


def _drafts_for(change: Change, departure_ids: Collection[int]) -> list[Recall]:
    if not departure_ids:
        return []
    drafts = {draft.departure_id: draft for draft in _drafts(change)}
    for departure in rows.select(Departure, "id", set(departure_ids) - drafts.keys(), only="id token_id"):
        drafts[departure.id] = change.new(Recall, departure_id=departure.id, token_id=departure.token_id, at=change.now)
    change.save(Recall)
    change.wake()
    return [drafts[departure_id] for departure_id in departure_ids]


def _drafts(change: Change) -> list[Recall]:
    return list(Recall.objects.of(change.setup.id).filter(number=None))


def _issue(change: Change) -> None:
    if drafts := sorted(_drafts(change), key=lambda draft: draft.departure_id):
        for draft in drafts:
            draft.number, draft.at = change.issue_id(), change.now
        rows.update(Recall, drafts, ["number", "at"])
        change.record("recall", {"recalls": [draft.id for draft in drafts]})
