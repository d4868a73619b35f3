"""Writes each of the governor's looks as a row of `agent_decisions`."""

from dataclasses import dataclass

from governance.change import Change
from governance.governor.impact import Hold
from governance.governor.merging import Sides
from governance.identity.terms import KEEP, Opinion
from governance.models import AgentDecision, Pair
from graph.models import Judgment
from graph.phrases import Wording, phrase, wording_of


@dataclass(slots=True, eq=False)
class Look:
    pair: Pair
    sides: Sides
    seen: str = ""
    opinion: Opinion | None = None


def barred_opinion(bar: Judgment) -> Opinion:
    if bar.same:
        reason = phrase("A person undid a merge between these two, or between entities merged with them.")
    else:
        reason = phrase("A person kept these two apart, through entities that are merged with them.")
    return Opinion(KEEP, 1.0, reason, applies=True, by="precedent")


def question_about(left: str, right: str) -> Wording:
    if left == right:
        return wording_of(phrase("Are the two entities named “%(name)s” the same?", name=left))
    return wording_of(phrase("Are “%(left)s” and “%(right)s” the same?", left=left, right=right))


def record_look(change: Change, look: Look, hold: Hold | None, entry_id: int | None) -> AgentDecision:
    opinion, pair = look.opinion, look.pair
    assert opinion
    precedents = [
        {"entry": str(answer.entry), "names": [answer.left.names[0], answer.right.names[0]], "same": answer.same}
        for answer in opinion.precedents
    ]
    trace = [
        {"step": "precedent", "found": len(precedents)},
        {"step": opinion.by, "verdict": opinion.action, "reason": wording_of(opinion.reason)},
        {"step": "confidence_gate", "passed": opinion.applies, "stopped_by": opinion.stopped_by or None},
    ]
    if hold:
        trace.append({"step": "impact_gate", "held_by": hold.by})
    names = (change.clusters.head(side).name for side in (pair.left_id, pair.right_id))
    return change.new(
        AgentDecision,
        pair_id=pair.id,
        at=change.now,
        action=opinion.action,
        status="applied" if entry_id else "proposed",
        confidence=round(opinion.confidence, 3),
        wording=wording_of(hold.consequence if hold else opinion.reason),
        held_by=hold.by if hold else "",
        question="" if entry_id else question_about(*names),
        precedents=precedents,
        trace=trace,
        entry_id=entry_id,
    )
