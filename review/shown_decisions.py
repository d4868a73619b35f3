"""Gathers what is shown of the governor's decisions, in a fixed number of queries."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from governance.identity.terms import MERGE, UNSURE
from governance.models import AgentDecision, Card
from graph import rows
from ledger.models import Entry

Status = AgentDecision.Status


@dataclass(slots=True)
class Precedent:
    names: list[str]
    same: bool
    entry: Entry | None


@dataclass(slots=True)
class ShownDecision:
    decision: AgentDecision
    # The pair's card, while it is open.
    card: Card | None

    @property
    def stands(self) -> bool:
        decision = self.decision
        return decision.pair.decision_id == decision.id and decision.status not in (Status.REVERTED, Status.SUPERSEDED)

    @property
    def reviewable(self) -> bool:
        decision = self.decision
        return self.stands and decision.status in (Status.PROPOSED, Status.APPLIED) and decision.action != UNSURE

    @property
    def undoable(self) -> bool:
        return self.stands and bool(self.decision.entry_id)

    @property
    def rejoinable(self) -> bool:
        """An undone automatic merge gets no card, so this row is where a person decides again."""
        decision, pair = self.decision, self.decision.pair
        joined = pair.left.head_id and pair.left.head_id == pair.right.head_id
        undone = (decision.action, decision.status) == (MERGE, Status.REVERTED)
        return undone and pair.decision_id == decision.id and not (joined or self.card)


def show_decisions(decisions: Sequence[AgentDecision]) -> list[ShownDecision]:
    cards = {card.pair_id: card for card in rows.select(Card, "pair_id", (d.pair_id for d in decisions)) if card.open}
    return [ShownDecision(decision, cards.get(decision.pair_id)) for decision in decisions]


def precedents_of(decisions: Iterable[AgentDecision]) -> dict[int, list[Precedent]]:
    """By the decision's id."""
    cited = {decision.id: decision.precedents for decision in decisions}
    ids = (int(one["entry"]) for own in cited.values() for one in own if one["entry"].isdecimal())
    entries = {str(entry.id): entry for entry in rows.select(Entry, "id", ids)}
    return {
        decision_id: [Precedent(one["names"], one["same"], entries.get(one["entry"])) for one in own]
        for decision_id, own in cited.items()
    }
