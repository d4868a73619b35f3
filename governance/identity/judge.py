"""Judges pairs: people's precedent first, then the identity rules and the scorer, then the confidence gate."""

from collections.abc import Sequence
from dataclasses import replace

from governance.identity.confidence import BAR, stopped_by
from governance.identity.precedent import History, Precedents, unanimous
from governance.identity.rules import verdict_under_rules
from governance.identity.scorer import Score, Scorer, Weights
from governance.identity.shapes import naming_of
from governance.identity.terms import KEEP, MERGE, UNSURE, Answer, Case, Opinion, Profile, Schema
from governance.identity.type_rules import types_conflict
from governance.identity.verdict import Verdict, but, however, sentence
from graph.phrases import phrase

_OBJECTIONS = {
    "undone_merge": phrase("a merge of one of these names was undone"),
    "history": phrase("people have decided such pairs the other way"),
}


class Judge:
    def __init__(
        self, sample: Sequence[Profile], schema: Schema, answers: Sequence[Answer], weights: Weights | None = None
    ) -> None:
        """Rarity is estimated from `sample`. Give `answers` oldest first. `weights` replace the shipped ones."""
        self._precedents = Precedents(answers)
        self._scorer = Scorer(sample, schema, answers, weights)

    def judge(self, cases: Sequence[Case]) -> list[Opinion]:
        scores = self._scorer.score(cases)
        return [
            _opinion(case, score, self._precedents.history(case.left, case.right))
            for case, score in zip(cases, scores, strict=True)
        ]


def _opinion(case: Case, score: Score, history: History) -> Opinion:
    naming, cited = naming_of(case.left, case.right), history.cited()
    if history.same_profiles:
        same = history.same_profiles[-1].same
        reason = phrase("A person merged this very pair") if same else phrase("A person kept this very pair apart")
        return Opinion(MERGE if same else KEEP, 1.0, sentence(reason), True, "precedent", precedents=cited)
    if score.may_be_bolder and score.confidence >= BAR and history.agrees_with(score.leaning):
        score = replace(score, action=score.leaning)  # with history behind it, it needs no margin of its own
    verdict = verdict_under_rules(case, naming, score)
    decided = unanimous(history.same_names)
    # An answer on two names does not lift the rule that stands between two others.
    if decided is False or (decided and (not naming.obstacle or history.covers(naming.obstacle))):
        verdict = _following(decided, verdict, case, score)
        # What people said of these two names outranks what they said of other pairs.
        history = History(same_names=history.same_names, undone=history.undone)
    stop = stopped_by(verdict.action, verdict.confidence, types_conflict(case.left, case.right), history)
    reason = sentence(verdict.reason)
    if stop in _OBJECTIONS:
        reason = however(reason, _OBJECTIONS[stop])
    elif verdict.barred and stop != "type_conflict":
        stop = "history" if verdict.by == "precedent" else "rule"
    return Opinion(verdict.action, verdict.confidence, reason, not stop, verdict.by, stop, cited)


def _following(same: bool, own: Verdict, case: Case, score: Score) -> Verdict:
    """People's answer on these two names stands, unless the facts of this pair speak against it."""
    findings = score.findings
    if same:
        action, said = MERGE, phrase("People merged these two names before")
        contrary = bool(case.contradiction or case.link or findings.different_identifier or findings.different_keys)
        contrary |= bool(findings.disagreement) and own.action != MERGE
    else:
        action, said = KEEP, phrase("People kept these two names apart before")
        contrary = bool(findings.shared_identifier) or (own.action == MERGE and findings.has_evidence_for)
    if contrary:
        reason = but(said, phrase("the facts of this pair speak against that"))
        return Verdict(UNSURE, 0.5, reason, "precedent", barred=True)
    return Verdict(action, 0.98, said, "precedent")
