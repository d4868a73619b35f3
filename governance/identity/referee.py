"""Holds a model's verdict to the same identity rules and confidence gate as the scorer's."""

from dataclasses import dataclass, replace
from typing import Any

from governance.identity.confidence import stopped_by
from governance.identity.judge import Judge
from governance.identity.rules import verdict_under_rules
from governance.identity.shapes import naming_of
from governance.identity.terms import MERGE, UNSURE, Case, Opinion
from governance.identity.type_rules import types_conflict
from graph.entity_types import PERSON
from graph.phrases import phrase

# What stops a verdict only for now: a closer look may settle the pair. Anything else leaves it to a person.
DOUBTS = frozenset({"confidence", "rival", "evidence", "inconsistent"})
# A model that is certain must not outweigh every rival.
MAX_CONFIDENCE = 0.99
_OBJECTIONS = {
    "type_conflict": phrase("However, their types exclude each other."),
    "undone_merge": phrase("However, a merge of one of these names was undone."),
    "history": phrase("However, people have decided such pairs the other way."),
    "rule": phrase("However, an identity rule leaves this to a person."),
    "evidence": phrase("However, only facts can decide between such names, and none does."),
    "inconsistent": phrase("However, the model's verdicts on related pairs contradict each other."),
    "no_sentence": phrase("However, the model cited no sentence that it had been shown."),
    "exam": phrase("This is only a proposal, because the model has not passed the exam."),
}


@dataclass(frozen=True, slots=True)
class Advice:
    """A model's verdict, before any gate."""

    action: str
    confidence: float
    reason: str
    model: str
    passed_exam: bool
    flaw: str = ""  # "inconsistent" or "no_sentence"
    cites_passage: bool = False
    is_second_look: bool = False
    question: str = ""
    steps: tuple[dict[str, Any], ...] = ()  # what led to it, for the trace
    calls: int = 0
    seen: str = ""  # the digest of the sides that it holds for, if it is bound to them


class Referee(Judge):
    def is_open(self, case: Case, opinion: Opinion) -> bool:
        """Whether a model may be asked: the pair is unsettled, and no hard rule stops it."""
        return (
            opinion.stopped_by in DOUBTS
            and not types_conflict(case.left, case.right)
            and not self._precedents.history(case.left, case.right).undone
        )

    def weigh(self, case: Case, advice: Advice) -> Opinion:
        history, confidence = self._precedents.history(case.left, case.right), min(advice.confidence, MAX_CONFIDENCE)
        gate = stopped_by(advice.action, confidence, types_conflict(case.left, case.right), history)
        stops = (gate, self._stopped_by_rules(case, advice), advice.flaw)
        # A hard stop outranks a doubt, so that no second look is spent on it.
        stop = min(filter(None, stops), key=DOUBTS.__contains__, default="" if advice.passed_exam else "exam")
        reason = advice.reason
        if stop in _OBJECTIONS:
            reason = phrase("%(reason)s %(objection)s", reason=reason, objection=_OBJECTIONS[stop])
        return Opinion(advice.action, confidence, reason, not stop, advice.model, stop, history.cited())

    def _stopped_by_rules(self, case: Case, advice: Advice) -> str:
        """The verdict takes the place of the score. A model can read evidence that the scorer cannot compare."""
        if advice.action == UNSURE:
            return ""
        [score], naming = self._scorer.score([case]), naming_of(case.left, case.right)
        found, both_have_facts = score.findings, bool(case.left.facts and case.right.facts)
        findings = found._replace(
            has_evidence_for=advice.cites_passage
            or found.shares_anything
            or (both_have_facts and naming.family != PERSON),
            has_evidence_against=advice.cites_passage or found.has_evidence_against or both_have_facts,
        )
        sure = replace(score, action=advice.action, leaning=UNSURE, is_taught=True, findings=findings)
        ruled = verdict_under_rules(case, naming, sure)
        if ruled.barred or ruled.action not in (advice.action, UNSURE):
            return "rule"
        if ruled.action == UNSURE:
            return "rule" if advice.action == MERGE and naming.obstacle else "evidence"
        return ""
