"""Scores pairs, and says when a score is sure enough to act on."""

from collections.abc import Sequence
from dataclasses import dataclass

from governance.identity.scorer.experience import Experience
from governance.identity.scorer.explaining import explain
from governance.identity.scorer.features import Evidence, gather
from governance.identity.scorer.findings import Findings, findings_of
from governance.identity.scorer.identifiers import Identifiers
from governance.identity.scorer.model import Model
from governance.identity.scorer.rarity import Rarity
from governance.identity.scorer.weights import Weights, load_weights
from governance.identity.shapes import NamePair, naming_of
from governance.identity.terms import KEEP, MERGE, UNSURE, Answer, Case, Profile, Schema
from governance.identity.verdict import Verdict

_MAX_EXAMPLES = 2000
_MAX_CONFIDENCE = 0.995


@dataclass(frozen=True, slots=True)
class Score:
    action: str  # MERGE or KEEP when it is sure, else UNSURE
    leaning: str  # what it would do if it needed no margin
    confidence: float  # that the likelier answer is right
    findings: Findings
    is_taught: bool  # people have shown it both answers on pairs of this kind: with facts to compare, or without
    may_be_bolder: bool  # it has seen enough answers of each kind to go further this way than it would untaught
    names: NamePair
    evidence: Evidence

    def verdict(self, action: str) -> Verdict:
        return Verdict(action, self.confidence, explain(action, self.names, self.evidence), "scorer")


class Scorer:
    def __init__(
        self, sample: Sequence[Profile], schema: Schema, answers: Sequence[Answer], weights: Weights | None = None
    ) -> None:
        self._schema, self._rarity = schema, Rarity(sample, schema.identifying)
        self._identifiers = Identifiers(sample, schema)
        lessons = [answer for answer in answers if answer.teaches][-_MAX_EXAMPLES:]
        examples = [gather(answer.left, answer.right, self._rarity, schema) for answer in lessons]
        said = [answer.same for answer in lessons]
        self._model = Model(weights or load_weights(), examples, said)
        self._experience = Experience(examples, said)

    def score(self, cases: Sequence[Case]) -> list[Score]:
        pairs = [gather(case.left, case.right, self._rarity, self._schema) for case in cases]
        probabilities = map(
            self._experience.restrained, self._model.probabilities(pairs), self._model.untaught_probabilities(pairs)
        )
        return list(map(self._score, cases, pairs, probabilities))

    def _score(self, case: Case, evidence: Evidence, probability: float) -> Score:
        leaning = MERGE if probability > 0.5 else KEEP if probability < 0.5 else UNSURE
        confidence = min(max(probability, 1 - probability), _MAX_CONFIDENCE)
        experience = self._experience
        action = leaning if leaning != UNSURE and confidence >= experience.confidence_needed(leaning) else UNSURE
        is_taught, may_be_bolder = experience.is_taught_on(evidence), experience.may_be_bolder(leaning)
        if leaning == MERGE and experience.may_be_editions(evidence):
            action = leaning = UNSURE
        findings = findings_of(case, evidence, self._identifiers.compare(case.left, case.right), self._schema)
        names = naming_of(case.left, case.right).closest
        return Score(action, leaning, confidence, findings, is_taught, may_be_bolder, names, evidence)
