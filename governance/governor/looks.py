"""Writes each of the governor's looks as a row of `agent_decisions`."""

from dataclasses import dataclass

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from governance.change import Change
from governance.governor.impact import Contradiction
from governance.governor.merging import Sides
from governance.identity.terms import KEEP, Opinion
from governance.models import AgentDecision, Pair
from graph.models import Judgment


@dataclass(slots=True, eq=False)
class Look:
    pair: Pair
    sides: Sides
    seen: str = ""
    opinion: Opinion | None = None


def barred_opinion(bar: Judgment) -> Opinion:
    if bar.same:
        reason = _("A person undid a merge between these two, or between entities merged with them.")
    else:
        reason = _("A person kept these two apart, through entities that are merged with them.")
    return Opinion(KEEP, 1.0, reason, applies=True, by="precedent")


def question_about(left: str, right: str) -> str:
    if left == right:
        return _("Are the two entities named “%s” the same?") % left
    return _("Are “%(left)s” and “%(right)s” the same?") % {"left": left, "right": right}


def _consequence(contradiction: Contradiction) -> str:
    values = {"left": Truncator(contradiction.left).chars(80), "right": Truncator(contradiction.right).chars(80)}
    words = values | {"predicate": contradiction.predicate.replace("_", " ")}
    if contradiction.left == contradiction.right:
        return (
            _("Merging would give one entity two values of %(predicate)s at once: two entities named “%(left)s”.")
            % words
        )
    return _("Merging would give one entity two values of %(predicate)s at once: “%(left)s” and “%(right)s”.") % words


def record_look(change: Change, look: Look, contradiction: Contradiction | None, entry_id: int | None) -> AgentDecision:
    opinion, pair = look.opinion, look.pair
    assert opinion
    precedents = [
        {"entry": str(answer.entry), "names": [answer.left.names[0], answer.right.names[0]], "same": answer.same}
        for answer in opinion.precedents
    ]
    trace = [
        {"step": "precedent", "found": len(precedents)},
        {"step": opinion.by, "verdict": opinion.action, "reason": opinion.reason},
        {"step": "confidence_gate", "passed": opinion.applies, "stopped_by": opinion.stopped_by or None},
    ]
    if contradiction:
        trace.append({"step": "impact_gate", "held_by": "contradiction", "predicate": contradiction.predicate})
    names = (change.clusters.head(side).name for side in (pair.left_id, pair.right_id))
    return change.new(
        AgentDecision,
        pair_id=pair.id,
        at=change.now,
        action=opinion.action,
        status="applied" if entry_id else "proposed",
        confidence=round(opinion.confidence, 3),
        reason=_consequence(contradiction) if contradiction else opinion.reason,
        held_by="contradiction" if contradiction else "",
        question="" if entry_id else question_about(*names),
        precedents=precedents,
        trace=trace,
        entry_id=entry_id,
    )
