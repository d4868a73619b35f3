"""Reads duplicate cards as people see them."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from governance.attention.options import Option
from governance.governor.looks import question_about
from governance.identity.terms import KEEP, MERGE
from governance.models import AgentDecision, Card, Pair
from graph import rows
from graph.clusters import Clusters
from graph.models import Entity
from graph.phrases import spoken
from graph.text import digest


@dataclass(slots=True)
class PairView:
    card: Card
    pair: Pair
    decision: AgentDecision | None
    # The heads of the two clusters, and the entity whose name a merge would keep.
    left: Entity
    right: Entity
    survivor: Entity
    # Changes when a side gains or loses a member.
    version: str

    @property
    def question(self) -> str:
        if self.decision and self.decision.has_own_question:
            return self.decision.asked
        return spoken(question_about(self.left.name, self.right.name), _)

    @property
    def explanation(self) -> str:
        if self.card.reason == "undone":
            return _("The earlier decision on this pair was undone.")
        if self.card.reason == "governance_off" or self.decision is None:
            return _("Governance is off, so every pair goes to a person.")
        return self.decision.reason

    @property
    def options(self) -> list[Option]:
        return [Option(MERGE, _("Merge")), Option(KEEP, _("Keep apart"))]

    @property
    def recommended(self) -> str | None:
        """Not when a rule, history or a rival speaks against the verdict, or its model failed the exam."""
        decision = self.decision
        unopposed = decision and self.card.reason in ("confidence", decision.held_by) and decision.stage != "exam"
        return decision.action if decision and unopposed and decision.action in (MERGE, KEEP) else None


def view_pairs(cards: Sequence[Card]) -> list[PairView]:
    pairs = {pair.id: pair for pair in rows.select(Pair, "id", (card.pair_id for card in cards))}
    decisions = {
        d.id: d for d in rows.select(AgentDecision, "id", filter(None, (p.decision_id for p in pairs.values())))
    }
    clusters = Clusters(side for pair in pairs.values() for side in (pair.left_id, pair.right_id))
    views = []
    for card in cards:
        pair = pairs[card.pair_id or 0]
        left, right = clusters.members(pair.left_id), clusters.members(pair.right_id)
        heads = clusters.head(pair.left_id), clusters.head(pair.right_id)
        decision = decisions.get(pair.decision_id or 0)
        views.append(
            PairView(card, pair, decision, *heads, clusters.survivor([*left, *right]), digest(left, right)[:12])
        )
    return views
