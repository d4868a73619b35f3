"""One turn of the governor: judge with no lock, check again under it, and apply."""

from collections.abc import Mapping
from dataclasses import replace

from django.db.models import QuerySet

from governance.change import GOVERNOR, Change, locked
from governance.governor import merging
from governance.governor.impact import Hold, Impact
from governance.governor.judging import look_at
from governance.governor.looks import Look, barred_opinion, record_look
from governance.governor.profiles import only_retracted
from governance.governor.queue import UNSPOKEN, Desk, enqueue, pairs_touching
from governance.identity.referee import Advice
from governance.identity.terms import KEEP, MERGE
from governance.models import Pair
from graph import rows
from graph.models import Judgment
from graph.models.scoped import id_range
from graph.setup import current_setup

PAIRS_PER_TURN = 200


def queued_pairs(base_id: int) -> QuerySet[Pair]:
    return Pair.objects.filter(turn__range=id_range(base_id))


def govern(base_id: int) -> int:
    """Gives how many pairs it took from the queue."""
    pairs = list(queued_pairs(base_id).order_by("turn")[:PAIRS_PER_TURN])
    if pairs:
        looks = look_at(current_setup(base_id), pairs)
        with locked(base_id, GOVERNOR) as change:
            _Application(change, looks).apply()
    return len(pairs)


def apply_advice(change: Change, pairs: list[Pair], advice: Mapping[int, Advice]) -> None:
    """Judges a few pairs afresh under the lock, with a model's advice by the id of each.

    A pair whose side grows by one of these merges meets the rules and gates again, so one call settles a whole cluster.
    """
    for pair in pairs:
        pair.seen = ""
    rows.update(Pair, pairs, ["seen"])
    while pairs:
        overtaken = _Application(change, look_at(change.setup, pairs, advice=advice)).apply()
        advice = {look.pair.id: replace(look.advice, seen="") for look in overtaken if look.advice}
        pairs = sorted(rows.select(Pair, "id", advice), key=lambda pair: pair.id)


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
        self.impact = Impact(change.setup, self.clusters, to_merge)
        asked = pairs_touching({m for side in sides for m in self.clusters.members(side)}, condition="t.asked")
        self.clusters.load(side for pair in asked for side in (pair.left_id, pair.right_id))
        self.asking = {
            self._heads(pair): pair.id for pair in sorted(asked, key=lambda pair: (pair.for_people, -pair.id))
        }
        self.unspoken = only_retracted(change, sides)
        self.merges: list[merging.Sides] = []
        self.merged: set[int] = set()

    def _heads(self, pair: Pair) -> frozenset[int]:
        return frozenset((self.clusters.root(pair.left_id), self.clusters.root(pair.right_id)))

    def apply(self) -> list[Look]:
        """Gives the looks that must wait for the next turn, because a side has changed since it was judged."""
        overtaken = []
        for look in self.looks:
            if look.sides == merging.sides_of(self.clusters, look.pair) and not self.merged & self._heads(look.pair):
                self._apply(look)
            else:
                overtaken.append(look)
        self.desk.save()
        if self.merges:
            merging.join(self.change, self.merges)
            members = [member for sides in self.merges for side in sides for member in side]
            enqueue(self.change, pairs_touching(members, condition="t.asked"), afresh=True)
        return overtaken

    def _apply(self, look: Look) -> None:
        pair, heads = look.pair, self._heads(look.pair)
        bar = self.bars.get(heads)
        if pair.for_people and bar and bar.same:
            bar = None  # An undone merge bars the governor, not the person whom its card asks.
        if heads & self.unspoken:
            self.desk.supersede(pair)
            self.desk.settle(pair)
            pair.seen = UNSPOKEN
        elif bar and (bar.left_id, bar.right_id) != (pair.left_id, pair.right_id) and pair.seen != f"bar {bar.id}":
            look.opinion, look.seen = barred_opinion(bar), f"bar {bar.id}"
            look.advice = None
            self._decide(look, None)
        elif bar or len(heads) == 1 or self.asking.get(heads, pair.id) != pair.id:
            # People have decided it, it is moot, or another pair's card already asks the same.
            if pair.asked:
                self.desk.supersede(pair)
                pair.seen = ""
            self.desk.settle(pair)
        elif pair.for_people or look.seen == pair.seen or (pair.asked and not self.change.base.governance):
            pair.turn = None
        elif not self.change.base.governance:
            self.desk.ask(pair, "governance_off")
        elif look.opinion:
            merges = look.opinion.action == MERGE
            self._decide(look, self.impact.of_merging(pair.left_id, pair.right_id) if merges else None)
        if pair.asked:
            self.asking[heads] = pair.id

    def _decide(self, look: Look, hold: Hold | None) -> None:
        pair, opinion, entry_id = look.pair, look.opinion, None
        assert opinion
        earlier = self.desk.decision(pair)
        if opinion.applies and not hold:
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
            self.desk.ask(pair, hold.by if hold else opinion.stopped_by or "confidence")
        self.desk.supersede(pair)
        pair.decision_id, pair.seen = record_look(self.change, look, hold, entry_id).id, look.seen
