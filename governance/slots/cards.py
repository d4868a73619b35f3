"""Keeps the open cards equal to routing's questions."""

from collections import defaultdict

from governance.change import Change
from governance.learning.records import records_on
from governance.models import Card
from governance.routing import ranking
from governance.routing.terms import Outcome, Question
from governance.slots.loading import Slot
from graph import rows
from graph.models import Claim
from graph.setup import Setup


def _rank(setup: Setup, slot: Slot, question: Question, outcome: Outcome) -> int:
    declared = bool(slot.predicate.value)
    if not question.conflict:
        return ranking.claim_rank(len({s.origin for s in question.claims}), reason=question.reason, declared=declared)
    sides = defaultdict(set)
    for said in question.claims:
        sides[said.stance].add(said.witness.source)
    return ranking.conflict_rank(
        sides.values(),
        records_on(setup, slot.predicate.id),
        reason=question.reason,
        contests_a_fact=any(ratified.contested for ratified in outcome.ratifications),
        declared=declared,
    )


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
            reason, rank = question.reason, _rank(self.change.setup, slot, question, outcome)
            if card := cards.get((kind, value_key, ends)):
                self._set(card, open=True, reason=reason, rank=rank, answer_id=None)
            else:
                card = self.change.new_card(
                    kind=kind,
                    subject_id=slot.claims[question.claims[0].id].subject_id,
                    predicate_id=slot.predicate.id,
                    value_key=value_key,
                    ends=ends,
                    reason=reason,
                    rank=rank,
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
            self.change.set_card(card, **values)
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
    declared = change.setup.predicates[predicate_id].value
    rank = ranking.CARDINALITY if declared else ranking.UNDECLARED_CARDINALITY
    if card and (card.open, card.rank) != (ask, rank):
        change.save_card(card, open=ask, rank=rank, answer_id=None if ask else card.answer_id)
    elif ask and not card:
        change.new_card(kind="cardinality", predicate_id=predicate_id, rank=rank)
        change.save(Card)
