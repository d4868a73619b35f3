"""Writes each of the governor's looks as a row of `agent_decisions`."""

from dataclasses import dataclass, field
from typing import Any

from governance.change import Change
from governance.governor.impact import Hold
from governance.governor.merging import Sides
from governance.identity.referee import DOUBTS, Advice
from governance.identity.terms import KEEP, Answer, Case, Opinion
from governance.models import AgentDecision, Pair
from graph.models import Judgment
from graph.phrases import Wording, phrase, wording_of


@dataclass(slots=True, eq=False)
class Look:
    pair: Pair
    sides: Sides
    case: Case = field(init=False)
    seen: str = ""
    opinion: Opinion | None = None
    is_open: bool = False  # the local opinion leaves it to a model
    advice: Advice | None = None  # what the opinion rests on, if it is a model's

    @property
    def precedents(self) -> tuple[Answer, ...]:
        return self.opinion.precedents if self.opinion else ()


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


def _next_stage(look: Look, opinion: Opinion) -> str:
    """It is noted even with no model set, so that one that is set later takes up the open cards."""
    if look.advice is None:
        return AgentDecision.Stage.BATCH if look.is_open else ""
    if opinion.stopped_by in DOUBTS and not look.advice.is_second_look:
        return AgentDecision.Stage.SECOND_LOOK
    return "" if look.advice.passed_exam else AgentDecision.Stage.EXAM


def _judging_steps(opinion: Opinion, advice: Advice | None) -> list[dict[str, Any]]:
    said = {"verdict": opinion.action, "reason": wording_of(opinion.reason)}
    if advice is None:
        return [{"step": opinion.by, **said}]
    own = {"step": "second_look" if advice.is_second_look else "batch", "model": advice.model, **said}
    return [*advice.steps, own, *([{"step": "question"}] if advice.question else [])]


def record_look(change: Change, look: Look, hold: Hold | None, entry_id: int | None) -> AgentDecision:
    opinion, pair, advice = look.opinion, look.pair, look.advice
    assert opinion
    precedents = [
        {"entry": str(answer.entry), "names": [answer.left.names[0], answer.right.names[0]], "same": answer.same}
        for answer in opinion.precedents
    ]
    trace = [
        {"step": "precedent", "found": len(precedents)},
        *_judging_steps(opinion, advice),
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
        question="" if entry_id else (advice and advice.question) or question_about(*names),
        judged_by=opinion.by,
        stage="" if entry_id else _next_stage(look, opinion),
        due_at=change.now,
        calls=advice.calls if advice else 0,
        precedents=precedents,
        trace=trace,
        entry_id=entry_id,
    )
