"""One turn of the governor: judge with no lock, check again under it, and apply."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db.models import QuerySet

from governance.change import GOVERNOR, Change, locked
from governance.governor import merging
from governance.governor.impact import Contradiction, contradiction_between, holdings_of
from governance.governor.knowledge import judge_for
from governance.governor.looks import Look, barred_opinion, record_look
from governance.governor.profiles import cluster_profiles, fingerprint
from governance.governor.queue import Desk, enqueue, pairs_touching
from governance.identity.contest import without_close_calls
from governance.identity.terms import KEEP, MERGE, Case
from governance.models import Pair
from graph import rows
from graph.clusters import Clusters
from graph.models import Judgment
from graph.models.scoped import id_range
from graph.setup import Setup, current_setup
from graph.text import fold

PAIRS_PER_TURN, PAIRS_PER_GROUP = 200, 12


def queued_pairs(base_id: int) -> QuerySet[Pair]:
    return Pair.objects.filter(turn__range=id_range(base_id))


def in_groups(marks: Sequence[frozenset[object]]) -> Iterator[list[int]]:
    """Positions in the queue. Each head brings the next pairs that share one of its marks: an entity or a name."""
    bearers = defaultdict(list)
    for position, own in enumerate(marks):
        for mark in own:
            bearers[mark].append(position)
    taken: set[int] = set()
    for head, own in enumerate(marks):
        if head not in taken:
            group = sorted({position for mark in own for position in bearers[mark]} - taken | {head})[:PAIRS_PER_GROUP]
            taken.update(group)
            yield group


def govern(base_id: int) -> int:
    """Gives how many pairs it took from the queue."""
    pairs = list(queued_pairs(base_id).order_by("turn")[:PAIRS_PER_TURN])
    if pairs:
        looks = _look_at(current_setup(base_id), pairs)
        with locked(base_id, GOVERNOR) as change:
            _Application(change, looks).apply()
    return len(pairs)


def _look_at(setup: Setup, pairs: list[Pair]) -> list[Look]:
    """In the order in which to apply them: group by group, and in each the surest first."""
    sides = {side for pair in pairs for side in (pair.left_id, pair.right_id)}
    clusters = Clusters(sides)
    looks = [Look(pair, merging.sides_of(clusters, pair)) for pair in pairs]
    if not setup.base.governance:
        return looks
    profiles, holdings = cluster_profiles(setup, clusters, sides), holdings_of(setup, clusters, sides)
    lookalikes = _lookalikes(clusters, sides)
    cases = {}
    for look in looks:
        left, right = clusters.root(look.pair.left_id), clusters.root(look.pair.right_id)
        look.seen = fingerprint(profiles[left], profiles[right])
        if left != right and look.seen != look.pair.seen:
            others = sorted((lookalikes[left] | lookalikes[right]) - {left, right})
            found = contradiction_between(holdings[left], holdings[right])
            names = tuple(clusters.entities[other].name for other in others)
            cases[look] = Case(profiles[left], profiles[right], names, found.predicate if found else "")
    opinions = judge_for(setup).judge([*cases.values()]) if cases else []
    for look, opinion in zip(cases, without_close_calls([*cases.values()], opinions), strict=True):
        look.opinion = opinion
    marks = [frozenset(m for s in look.sides for m in (s[0], fold(clusters.head(s[0]).name))) for look in looks]
    groups = ([looks[position] for position in group] for group in in_groups(marks))
    return [
        look
        for group in groups
        for look in sorted(group, key=lambda one: -one.opinion.confidence if one.opinion else 0)
    ]


def _lookalikes(clusters: Clusters, ids: set[int]) -> dict[int, set[int]]:
    pairs = pairs_touching({member for entity_id in ids for member in clusters.members(entity_id)})
    clusters.load(side for pair in pairs for side in (pair.left_id, pair.right_id))
    paired = defaultdict(set)
    for pair in pairs:
        paired[clusters.root(pair.left_id)].add(clusters.root(pair.right_id))
        paired[clusters.root(pair.right_id)].add(clusters.root(pair.left_id))
    return paired


class _Application:
    def __init__(self, change: Change, looks: list[Look]) -> None:
        self.change, self.clusters = change, change.clusters
        now = {pair.id: pair for pair in rows.select(Pair, "id", (look.pair.id for look in looks))}
        # Another worker or a person may have got there first.
        self.looks = [look for look in looks if now[look.pair.id].turn == look.pair.turn]
        for look in self.looks:
            look.pair = now[look.pair.id]
        sides = {side for look in self.looks for side in (look.pair.left_id, look.pair.right_id)}
        self.clusters.load(sides)
        self.desk = Desk(change, [look.pair for look in self.looks])
        self.bars = merging.bars_between(self.clusters, sides)
        to_merge = [
            side[0] for look in self.looks if look.opinion and look.opinion.action == MERGE for side in look.sides
        ]
        self.holdings = holdings_of(change.setup, self.clusters, to_merge)
        asked = pairs_touching({m for side in sides for m in self.clusters.members(side)}, condition="t.asked")
        self.clusters.load(side for pair in asked for side in (pair.left_id, pair.right_id))
        self.asking = {self._heads(pair): pair.id for pair in reversed(asked)}
        self.merges: list[merging.Sides] = []
        self.merged: set[int] = set()

    def _heads(self, pair: Pair) -> frozenset[int]:
        return frozenset((self.clusters.root(pair.left_id), self.clusters.root(pair.right_id)))

    def apply(self) -> None:
        for look in self.looks:
            # A side that has changed since it was judged waits for the next turn.
            if look.sides == merging.sides_of(self.clusters, look.pair) and not self.merged & self._heads(look.pair):
                self._apply(look)
        self.desk.save()
        if self.merges:
            merging.join(self.change, self.merges)
            members = [member for sides in self.merges for side in sides for member in side]
            enqueue(self.change, pairs_touching(members, condition="t.asked"), afresh=True)

    def _apply(self, look: Look) -> None:
        pair, heads = look.pair, self._heads(look.pair)
        bar = self.bars.get(heads)
        if bar and (bar.left_id, bar.right_id) != (pair.left_id, pair.right_id) and look.seen != pair.seen:
            look.opinion = barred_opinion(bar)
            self._decide(look, None)
        elif bar or len(heads) == 1 or self.asking.get(heads, pair.id) != pair.id:
            # People have decided it, it is moot, or another pair's card already asks the same.
            if pair.asked:
                self.desk.supersede(pair)
            self.desk.settle(pair)
        elif not self.change.base.governance:
            self._leave_to_people(pair)
        elif look.opinion:
            left, right = (self.holdings.get(self.clusters.root(side[0]), {}) for side in look.sides)
            self._decide(look, contradiction_between(left, right) if look.opinion.action == MERGE else None)
        elif look.seen and look.seen == pair.seen:
            pair.turn = None
        if pair.asked:
            self.asking[heads] = pair.id

    def _leave_to_people(self, pair: Pair) -> None:
        if pair.decision_id:
            pair.turn = None
        else:
            self.desk.ask(pair, "governance_off")

    def _decide(self, look: Look, contradiction: Contradiction | None) -> None:
        pair, opinion, entry_id = look.pair, look.opinion, None
        assert opinion
        earlier = self.desk.decision(pair)
        if opinion.applies and not contradiction:
            if opinion.action == KEEP and earlier and (earlier.action, earlier.status) == (KEEP, "applied"):
                entry_id = earlier.entry_id
            else:
                details = merging.about(self.clusters, pair) | {
                    "confidence": round(opinion.confidence, 3),
                    "by": opinion.by,
                }
                entry_id = self.change.record(opinion.action, details).id
            if opinion.action == MERGE:
                self.change.new(
                    Judgment,
                    left_id=pair.left_id,
                    right_id=pair.right_id,
                    same=True,
                    by_person=False,
                    entry_id=entry_id,
                )
                self.merges.append(look.sides)
                self.merged |= self._heads(pair)
            self.desk.settle(pair)
        else:
            self.desk.ask(pair, "contradiction" if contradiction else opinion.stopped_by or "confidence")
        self.desk.supersede(pair)
        pair.decision_id, pair.seen = record_look(self.change, look, contradiction, entry_id).id, look.seen
