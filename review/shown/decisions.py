"""Gathers what is shown of the governor's decisions, in a fixed number of queries."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from governance.identity.terms import MERGE, UNSURE
from governance.models import AgentDecision, Card
from governance.narration import narrate
from graph import rows
from graph.models import Judgment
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
    # The last thing that a person did about the pair, and its sentence.
    answer: Entry | None
    outcome: str

    @property
    def stands(self) -> bool:
        decision = self.decision
        return decision.pair.decision_id == decision.id and decision.status not in (Status.REVERTED, Status.SUPERSEDED)

    @property
    def reviewable(self) -> bool:
        decision = self.decision
        return self.stands and decision.status in (Status.PROPOSED, Status.APPLIED) and decision.action != UNSURE

    @property
    def undo_id(self) -> int | None:
        """Undo takes back the last step: a person's answer if one stands, and else the governor's own act."""
        if self.answer and self.answer.action != "undo":
            return self.answer.id
        return self.decision.entry_id if self.stands else None

    @property
    def rejoinable(self) -> bool:
        """An undone automatic merge gets no card, so this row is where a person decides again."""
        decision, pair = self.decision, self.decision.pair
        joined = pair.left.head_id and pair.left.head_id == pair.right.head_id
        undone = (decision.action, decision.status) == (MERGE, Status.REVERTED)
        return undone and pair.decision_id == decision.id and not (joined or self.card or self.undo_id)


def show_decisions(decisions: Sequence[AgentDecision]) -> list[ShownDecision]:
    cards = {card.pair_id: card for card in rows.select(Card, "pair_id", (d.pair_id for d in decisions)) if card.open}
    answers = _answers([decision for decision in decisions if decision.pair.decision_id == decision.id])
    outcomes = dict(zip(answers, narrate(list(answers.values())), strict=True))
    return [ShownDecision(d, cards.get(d.pair_id), answers.get(d.id), outcomes.get(d.id, "")) for d in decisions]


def _answers(decisions: Sequence[AgentDecision]) -> dict[int, Entry]:
    """By the decision's id: a person's judgment that stands on its pair, or else their latest undo."""
    sides = {(decision.pair.left_id, decision.pair.right_id): decision.id for decision in decisions}
    judgments = sorted(rows.select(Judgment, "left_id right_id", sides), key=lambda judgment: judgment.id)
    undos = {u.undoes_id: u.id for u in rows.select(Entry, "undoes_id", filter(None, (d.entry_id for d in decisions)))}
    last = {sides[j.left_id, j.right_id]: j.undone_by_id for j in judgments if j.undone_by_id}
    last |= {d.id: max(undos[d.entry_id], last.get(d.id, 0)) for d in decisions if d.entry_id in undos}
    last |= {sides[j.left_id, j.right_id]: j.entry_id for j in judgments if j.by_person and not j.undone_at}
    entries = {entry.id: entry for entry in rows.select(Entry, "id", last.values())}
    return {decision_id: entries[entry_id] for decision_id, entry_id in last.items()}


def precedents_of(decisions: Iterable[AgentDecision]) -> dict[int, list[Precedent]]:
    """By the decision's id."""
    cited = {decision.id: decision.precedents for decision in decisions}
    ids = (int(one["entry"]) for own in cited.values() for one in own if one["entry"].isdecimal())
    entries = {str(entry.id): entry for entry in rows.select(Entry, "id", ids)}
    return {
        decision_id: [Precedent(one["names"], one["same"], entries.get(one["entry"])) for one in own]
        for decision_id, own in cited.items()
    }
