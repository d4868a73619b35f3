"""Keeps clusters equal to what the live merges give, and routes the slots that a merge or its undo reaches."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from governance.backlog import route_keys
from governance.change import Change
from governance.gate.interpreting import entity_key
from governance.models import Pair
from governance.slots import SlotKey, key_of
from graph import rows
from graph.clusters import Clusters
from graph.models import Claim, Entity, Fact, Judgment
from graph.models.observations import Statement
from graph.reach import reachable

Sides = tuple[Sequence[int], Sequence[int]]


def sides_of(clusters: Clusters, pair: Pair) -> Sides:
    return clusters.members(pair.left_id), clusters.members(pair.right_id)


def about(clusters: Clusters, pair: Pair) -> dict[str, Any]:
    left, right = clusters.entities[pair.left_id], clusters.entities[pair.right_id]
    return {"pair": pair.id, "left": left.name, "left_id": left.id, "right": right.name, "right_id": right.id}


def judgments_among(members: Collection[int]) -> list[Judgment]:
    inside = set(members)
    return sorted((j for j in rows.select(Judgment, "left_id", inside) if j.right_id in inside), key=lambda j: j.id)


def bars_between(clusters: Clusters, ids: Iterable[int]) -> dict[frozenset[int], Judgment]:
    """For two heads, what keeps their whole clusters apart: a person's keep or, failing that, an undone merge."""
    members = {member for entity_id in ids for member in clusters.members(entity_id)}
    bars = sorted((j for j in judgments_among(members) if not j.joins), key=lambda judgment: not judgment.same)
    return {frozenset((clusters.root(bar.left_id), clusters.root(bar.right_id))): bar for bar in bars}


def component(start: int, merges: Iterable[Judgment]) -> frozenset[int]:
    edges = defaultdict(list)
    for merge in merges:
        edges[merge.left_id].append(merge.right_id)
        edges[merge.right_id].append(merge.left_id)
    return reachable(start, edges)


def merges_between(clusters: Clusters, one: int, other: int) -> list[Judgment]:
    """The merges that join two members of a cluster, newest first. Merges form no cycle, so undoing any parts them."""
    merges = [judgment for judgment in judgments_among(clusters.members(one)) if judgment.joins]

    def is_needed(merge: Judgment) -> bool:
        return other not in component(
            one, (m for m in merges if (m.left_id, m.right_id) != (merge.left_id, merge.right_id))
        )

    return [merge for merge in reversed(merges) if is_needed(merge)]


def join(change: Change, merges: list[Sides]) -> None:
    _regroup(change, merges, [[*left, *right] for left, right in merges])


def part(change: Change, pair: Pair) -> None:
    """Call once the pair's merge is saved as undone."""
    members = change.clusters.members(pair.left_id)
    left = component(pair.left_id, (judgment for judgment in judgments_among(members) if judgment.joins))
    sides = sorted(left), [member for member in members if member not in left]
    _regroup(change, [sides], sides)


def _regroup(change: Change, meetings: list[Sides], groups: Iterable[Sequence[int]]) -> None:
    moved = [entity for group in groups for entity in change.clusters.group(group)]
    rows.update(Entity, moved, ["head_id"])
    naming = rows.select(Claim, "object_id", (entity.id for entity in moved))
    route_keys(change, [*_shared_slots(meetings), *rekey_values(change, naming)])


def _shared_slots(meetings: list[Sides]) -> list[SlotKey]:
    """A predicate that only one side has claims on is routed the same, merged or not."""
    subquery, parameter = rows.members_of([member for sides in meetings for side in sides for member in side])
    predicates = defaultdict(set)
    for subject_id, predicate_id in rows.query(
        f"SELECT DISTINCT subject_id, predicate_id FROM {Claim._meta.db_table} WHERE subject_id IN ({subquery})",
        [parameter],
    ):
        predicates[subject_id].add(predicate_id)
    keys = []
    for sides in meetings:
        left, right = ({predicate for member in side for predicate in predicates[member]} for side in sides)
        keys += [(side[0], predicate_id, "") for predicate_id in left & right for side in sides]
    return keys


def rekey_values(change: Change, claims: list[Claim]) -> list[SlotKey]:
    """Gives claims, and their facts, the key of the cluster that their value is now in. Gives the slots to route."""

    def key_for(row: Statement) -> str:
        return entity_key(change.clusters.root(row.object_id or 0))

    claims = [claim for claim in claims if claim.value_key != key_for(claim)]
    facts = rows.select(Fact, "id", (claim.fact_id for claim in claims if claim.fact_id))
    change.clusters.load(fact.object_id for fact in facts if fact.object_id)
    before = [key_of(change.setup, claim) for claim in claims]
    for row in (*claims, *facts):
        row.value_key = key_for(row)
    rows.update(Claim, claims, ["value_key"])
    rows.update(Fact, facts, ["value_key"])
    return [*before, *(key_of(change.setup, claim) for claim in claims)]
