"""Keeps the open cards equal to routing's questions."""

from governance.change import Change
from governance.models import Card
from governance.routing.terms import CORRECTS_RECORD, Outcome, Question
from governance.slots.loading import Slot
from graph import rows
from graph.models import Claim, Predicate

_CARDINALITY_RANK = 0


def _rank(question: Question, predicate: Predicate) -> int:
    """A cardinality settles a whole predicate, and a conflict may mean that a wrong fact is being served."""
    if question.conflict:
        return 1 if question.reason == CORRECTS_RECORD else 2
    return 3 if predicate.value else 4


class CardSaver:
    def __init__(self, change: Change) -> None:
        self.change = change
        self._changed: list[Card] = []
        # For predicates whose crowding changed here: whether a slot routed here is crowded.
        self._crowded: dict[int, bool] = {}

    def take(self, slot: Slot, outcome: Outcome) -> dict[Question, int]:
        """Call before the claims are updated. Gives each question's card."""
        # After a merge, both sides may have a card for one question.
        cards = {
            (card.kind, card.value_key, card.ends): card for card in sorted(slot.cards, key=lambda c: (c.open, -c.id))
        }
        ids = {}
        for question in outcome.questions:
            kind, (value_key, ends) = "conflict" if question.conflict else "claim", question.stance or ("", False)
            reason, rank = question.reason, _rank(question, slot.predicate)
            if card := cards.get((kind, value_key, ends)):
                self._set(card, open=True, reason=reason, rank=rank, answer_id=None)
            else:
                card = self.change.new(
                    Card,
                    kind=kind,
                    subject_id=slot.claims[question.claims[0].id].subject_id,
                    predicate_id=slot.predicate.id,
                    value_key=value_key,
                    ends=ends,
                    reason=reason,
                    rank=rank,
                    opened_at=self.change.now,
                )
            ids[question] = card.id
        asked = set(ids.values())
        for card in slot.cards:
            if card.id not in asked:
                self._set(card, open=False)
        if slot.predicate.many is None:
            crowded = any(verdict.crowded for verdict in outcome.verdicts.values())
            if crowded or any(claim.crowded for claim in slot.claims.values()):
                self._crowded[slot.predicate.id] = crowded or self._crowded.get(slot.predicate.id, False)
        return ids

    def _set(self, card: Card, **values: object) -> None:
        if not values.items() <= card.__dict__.items():
            card.__dict__.update(values)
            self._changed.append(card)

    def save(self) -> None:
        """Call after the claims are saved."""
        rows.update(Card, self._changed, ["open", "reason", "rank", "answer_id"])
        for predicate_id, crowded in self._crowded.items():
            elsewhere = Claim.objects.of(self.change.setup.id).filter(predicate_id=predicate_id, crowded=True)
            ask_cardinality(self.change, predicate_id, crowded or elsewhere.exists())


def ask_cardinality(change: Change, predicate_id: int, ask: bool) -> None:
    """Opens or retires the predicate's one cardinality card."""
    card = next(iter(rows.select(Card, "predicate_id", [predicate_id], condition="t.subject_id IS NULL")), None)
    if card and card.open != ask:
        Card.objects.filter(id=card.id).update(open=ask, **({"answer": None} if ask else {}))
    elif ask and not card:
        change.new(Card, kind="cardinality", predicate_id=predicate_id, rank=_CARDINALITY_RANK, opened_at=change.now)
        change.save(Card)
