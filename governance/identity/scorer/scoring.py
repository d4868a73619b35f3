"""Scores pairs, and says when a score is sure enough to act on."""

from collections.abc import Sequence
from dataclasses import dataclass

from governance.identity.scorer.explaining import explain
from governance.identity.scorer.features import Evidence, gather
from governance.identity.scorer.findings import Findings, findings_of
from governance.identity.scorer.model import Model
from governance.identity.scorer.rarity import Rarity
from governance.identity.scorer.weights import Weights, load_weights
from governance.identity.shapes import NamePair, naming_of
from governance.identity.terms import KEEP, MERGE, UNSURE, Answer, Case, Profile, Schema
from governance.identity.verdict import Verdict

# The scorer abstains below these. The first holds in a base that it knows nothing of, the second in one that it knows.
SURE = {MERGE: (0.95, 0.9), KEEP: (0.92, 0.9)}
# It knows a base once it has seen this many answers of the rarer kind.
_ACQUAINTED = 15
_MAX_EXAMPLES = 2000
_MAX_CONFIDENCE = 0.995


@dataclass(frozen=True, slots=True)
class Score:
    action: str  # MERGE or KEEP when it is sure, else UNSURE
    probability: float  # that the two are one
    findings: Findings
    knows_bare_names: bool  # people have taught it pairs that had no facts to compare
    names: NamePair
    evidence: Evidence

    @property
    def leaning(self) -> str:
        return MERGE if self.probability >= 0.5 else KEEP

    def verdict(self, action: str) -> Verdict:
        confidence = min(max(self.probability, 1 - self.probability), _MAX_CONFIDENCE)
        return Verdict(action, confidence, explain(action, self.names, self.evidence), "scorer")


class Scorer:
    def __init__(
        self, sample: Sequence[Profile], schema: Schema, answers: Sequence[Answer], weights: Weights | None = None
    ) -> None:
        self._schema, self._rarity = schema, Rarity(sample)
        lessons = [answer for answer in answers if answer.teaches][-_MAX_EXAMPLES:]
        examples = [gather(answer.left, answer.right, self._rarity, schema) for answer in lessons]
        said = [answer.same for answer in lessons]
        self._model = Model(weights or load_weights(), examples, said)
        known = _acquaintance(said)
        self._sure = {action: new + known * (old - new) for action, (new, old) in SURE.items()}
        bare = [same for same, example in zip(said, examples, strict=True) if not example.comparisons]
        self._knows_bare_names = _acquaintance(bare) == 1

    def score(self, cases: Sequence[Case]) -> list[Score]:
        pairs = [gather(case.left, case.right, self._rarity, self._schema) for case in cases]
        return list(map(self._score, cases, pairs, self._model.probabilities(pairs)))

    def _score(self, case: Case, evidence: Evidence, probability: float) -> Score:
        action = MERGE if probability >= self._sure[MERGE] else KEEP if 1 - probability >= self._sure[KEEP] else UNSURE
        findings = findings_of(case, evidence, self._rarity, self._schema)
        names = naming_of(case.left, case.right).closest
        return Score(action, probability, findings, self._knows_bare_names, names, evidence)


def _acquaintance(said: Sequence[bool]) -> float:
    """From 0 to 1. Answers that all go one way do not show where the line runs."""
    return min(said.count(True), said.count(False), _ACQUAINTED) / _ACQUAINTED
