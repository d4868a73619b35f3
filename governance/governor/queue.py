"""Pairs waiting for the governor, first in, first out, and the cards of those that wait for a person."""

from collections.abc import Collection, Iterable

from governance.change import Change
from governance.models import AgentDecision, Card, Pair
from governance.routing.ranking import DUPLICATE
from graph import rows
from graph.models import Mention

# In `Pair.seen`: all that named one of its sides has been retracted.
UNSPOKEN = "unspoken"
_NAMESAKES = "LIMIT 50"
_STATE = ["turn", "asked", "for_people", "seen", "decision_id"]


def ordered(one: int, other: int) -> tuple[int, int]:
    return (one, other) if one < other else (other, one)


def pairs_touching(entity_ids: Collection[int], *, condition: str = "") -> list[Pair]:
    sides = (rows.select(Pair, side, entity_ids, condition=condition) for side in ("left_id", "right_id"))
    return sorted({pair.id: pair for side in sides for pair in side}.values(), key=lambda pair: pair.id)


def pair_of(change: Change, one: int, other: int) -> Pair:
    left, right = ordered(one, other)
    pair = rows.get(Pair, "left_id right_id", (left, right)) or change.new(Pair, left_id=left, right_id=right)
    change.save(Pair)
    return pair


def enqueue(change: Change, pairs: Iterable[Pair], *, afresh: bool = False) -> None:
    """Unless `afresh`, a pair is judged again only if one of its sides has changed."""
    changed = [pair for pair in pairs if pair.turn is None or (afresh and pair.seen)]
    for pair in changed:
        pair.turn, pair.seen = pair.turn or change.issue_id(), "" if afresh else pair.seen
    rows.update(Pair, changed, ["turn", "seen"])
    if changed:
        change.wake()


def enqueue_asked(change: Change) -> None:
    enqueue(change, Pair.objects.of(change.setup.id).filter(asked=True).order_by("id"), afresh=True)


def enqueue_siblings(change: Change, pair: Pair, *, settled_too: bool = False) -> None:
    """A person's decision is precedent for the open pairs that share an entity or a name with this one."""
    members = [member for side in (pair.left_id, pair.right_id) for member in change.clusters.members(side)]
    names = (mention.name_index for mention in rows.select(Mention, "entity_id", members))
    namesakes = {mention.entity_id for mention in rows.select(Mention, "name_index", names, first=_NAMESAKES)}
    siblings = pairs_touching({*members, *namesakes}, condition="t.asked")
    enqueue(change, (other for other in siblings if other.id != pair.id), afresh=True)
    if settled_too:
        enqueue(change, pairs_touching(members))


def enqueue_asked_about(change: Change, entity_ids: Iterable[int]) -> None:
    """Their facts have changed, and with them perhaps what holds a merge."""
    members = {member for entity_id in entity_ids for member in change.clusters.members(entity_id)}
    enqueue(change, pairs_touching(members, condition="t.asked"))


class Desk:
    """Changes where pairs stand, with their cards and decisions, and saves them together."""

    def __init__(self, change: Change, pairs: Collection[Pair]) -> None:
        self.change, self._pairs = change, pairs
        self._cards = {card.pair_id: card for card in rows.select(Card, "pair_id", (pair.id for pair in pairs))}
        self._decisions = {
            d.id: d for d in rows.select(AgentDecision, "id", filter(None, (p.decision_id for p in pairs)))
        }
        self._stored = list(self._cards.values()), list(self._decisions.values())

    def card(self, pair: Pair) -> Card | None:
        return self._cards.get(pair.id)

    def decision(self, pair: Pair) -> AgentDecision | None:
        return self._decisions.get(pair.decision_id or 0)

    def supersede(self, pair: Pair) -> None:
        decision = self.decision(pair)
        if decision and (decision.status == "proposed" or (decision.status, decision.action) == ("applied", "keep")):
            decision.status = AgentDecision.Status.SUPERSEDED

    def ask(self, pair: Pair, reason: str) -> None:
        pair.turn, pair.asked = None, True
        if card := self.card(pair):
            self.change.set_card(card, open=True, reason=reason, answer_id=None)
        else:
            self._cards[pair.id] = self.change.new_card(
                kind="duplicate", pair_id=pair.id, reason=reason, rank=DUPLICATE
            )

    def settle(self, pair: Pair, *, answer: int | None = None) -> None:
        pair.turn, pair.asked, pair.for_people = None, False, False
        if (card := self.card(pair)) and card.open:
            self.change.set_card(card, open=False, answer_id=answer)

    def save(self) -> None:
        self.change.save()
        rows.update(Pair, self._pairs, _STATE)
        rows.update(Card, self._stored[0], ["open", "reason", "answer_id"])
        rows.update(AgentDecision, self._stored[1], ["status", "entry_id"])
