"""Judges the head of the queue. It takes no lock and writes nothing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from governance.governor import merging
from governance.governor.impact import contradiction_between, holdings_of
from governance.governor.knowledge import judge_for
from governance.governor.looks import Look
from governance.governor.profiles import Links, cluster_profiles, fingerprint, schema_of
from governance.governor.queue import pairs_touching
from governance.identity.contest import against_rivals, exclude_each_other
from governance.identity.referee import Advice, Referee
from governance.identity.terms import MERGE, Case, Opinion, Profile
from governance.models import AgentDecision, Pair
from graph import rows
from graph.clusters import Clusters
from graph.setup import Setup
from graph.text import digest, fold

PAIRS_PER_GROUP = 12


def in_groups(marks: Sequence[frozenset[object]]) -> Iterator[list[int]]:
    """Positions in the queue. Each head brings the next pairs that share one of its marks: an entity or a name."""
    bearers = defaultdict(list)
    for position, own in enumerate(marks):
        for mark in own:
            bearers[mark].append(position)
    taken: set[int] = set()
    for head, own in enumerate(marks):
        if head not in taken:
            group = sorted({position for mark in own for position in bearers[mark]} - taken)[:PAIRS_PER_GROUP]
            taken.update(group)
            yield group


def marks_of(clusters: Clusters, pair: Pair) -> frozenset[object]:
    heads = clusters.head(pair.left_id), clusters.head(pair.right_id)
    return frozenset(mark for head in heads for mark in (head.id, fold(head.name)))


def look_at(
    setup: Setup, pairs: list[Pair], *, afresh: bool = False, advice: Mapping[int, Advice] | None = None
) -> list[Look]:
    """In the order in which to apply them: group by group, and in each the surest first.

    Unless `afresh`, a pair whose sides are as they were when it was last judged gets no opinion.
    """
    hearing = _Hearing(setup, {side for pair in pairs for side in (pair.left_id, pair.right_id)})
    clusters = hearing.clusters
    looks = [Look(pair, merging.sides_of(clusters, pair)) for pair in pairs]
    hearing.judge(looks, afresh, advice or {})
    marks = [marks_of(clusters, pair) for pair in pairs]
    groups = ([looks[position] for position in group] for group in in_groups(marks))
    return [
        look
        for group in groups
        for look in sorted(group, key=lambda one: -one.opinion.confidence if one.opinion else 0)
    ]


class _Hearing:
    """Entities are named here by the heads of their clusters."""

    def __init__(self, setup: Setup, sides: set[int]) -> None:
        self.setup, self.clusters = setup, Clusters(sides)
        self.links: Links = {}
        self.profiles = cluster_profiles(setup, self.clusters, sides, self.links)
        self.holdings = holdings_of(setup, self.clusters, sides)
        self.pairs = pairs = pairs_touching({member for side in sides for member in self.clusters.members(side)})
        self.clusters.load(side for pair in pairs for side in (pair.left_id, pair.right_id))
        self.lookalikes: dict[int, set[int]] = defaultdict(set)
        for left, right in map(self._heads, pairs):
            self.lookalikes[left].add(right)
            self.lookalikes[right].add(left)

    def _heads(self, pair: Pair) -> tuple[int, int]:
        return self.clusters.root(pair.left_id), self.clusters.root(pair.right_id)

    def judge(self, looks: list[Look], afresh: bool, advice: Mapping[int, Advice]) -> None:
        heard = []
        for look in looks:
            left, right = self._heads(look.pair)
            others = sorted((self.lookalikes[left] | self.lookalikes[right]) - {left, right})
            found = contradiction_between(self.holdings[left], self.holdings[right])
            look.case = case = Case(
                self.profiles[left],
                self.profiles[right],
                tuple(self.clusters.entities[other].name for other in others),
                found.predicate if found else "",
                self.links.get((left, right)) or self.links.get((right, left), ""),
            )
            look.seen = digest(fingerprint(case.left), fingerprint(case.right), case.contradiction, case.link)
            if left != right and (afresh or look.seen != look.pair.seen) and not look.pair.for_people:
                heard.append(look)
        if heard and self.setup.base.governance:
            judge = judge_for(self.setup)
            for look, opinion in zip(heard, judge.judge([look.case for look in heard]), strict=True):
                look.opinion = opinion
            self._hear_rivals(judge, heard, {})
            for look in heard:
                look.is_open = bool(look.opinion and judge.is_open(look.case, look.opinion))
            if advice:
                self._hear_advice(judge, heard, advice)

    def _hear_advice(self, judge: Referee, looks: list[Look], advice: Mapping[int, Advice]) -> None:
        """It counts only for a pair that is still open, and whose sides are those that the model was shown."""
        proposals = rows.select(AgentDecision, "id", (p.decision_id for p in self.pairs if p.asked and p.decision_id))
        proposed = {one.pair_id: Opinion(one.action, one.confidence, "", False, "") for one in proposals}
        advised = [
            look for look in looks if look.is_open and (one := advice.get(look.pair.id)) and one.seen in ("", look.seen)
        ]
        for look in advised:
            look.advice = advice[look.pair.id]
            look.opinion = proposed[look.pair.id] = judge.weigh(look.case, look.advice)
        said = {frozenset(self._heads(pair)): proposed[pair.id] for pair in self.pairs if pair.id in proposed}
        self._hear_rivals(judge, advised, said)

    def _hear_rivals(self, judge: Referee, looks: list[Look], said: Mapping[frozenset[int], Opinion]) -> None:
        """Before a merge applies, asks what else either side could be, whenever that pair was judged.

        What is `said` of a rival pair counts beside the local opinion on it.
        """
        merges = {
            look: o for look in looks if (o := look.opinion) and o.action == MERGE and o.applies and o.by != "precedent"
        }
        contests = [
            (look, side, partner, rival)
            for look in merges
            for side, partner in (self._heads(look.pair), self._heads(look.pair)[::-1])
            for rival in sorted(self.lookalikes[side] - {side, partner})
        ]
        profiles, schema = self.profiles, schema_of(self.setup)
        profiles |= cluster_profiles(self.setup, self.clusters, {contest[3] for contest in contests} - profiles.keys())
        bars = merging.bars_between(self.clusters, {head for contest in contests for head in contest[1:]})
        contests = [
            (look, side, partner, rival)
            for look, side, partner, rival in contests
            if frozenset((side, rival)) not in bars
            and (frozenset((partner, rival)) in bars or exclude_each_other(profiles[partner], profiles[rival], schema))
        ]
        opinions = (
            judge.judge([Case(profiles[side], profiles[rival]) for _, side, _, rival in contests]) if contests else []
        )
        rivals: dict[Look, list[tuple[Profile, Opinion]]] = defaultdict(list)
        for (look, side, _, rival), opinion in zip(contests, opinions, strict=True):
            rivals[look] += [(profiles[rival], one) for one in (opinion, said.get(frozenset((side, rival)))) if one]
        for look, opinion in merges.items():
            look.opinion = against_rivals(opinion, rivals[look])
