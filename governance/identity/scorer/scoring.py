"""Scores pairs, and says when a score is sure enough to act on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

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

# The scorer abstains below these. The first holds in a base that it knows nothing of, the second in one that it knows.
SURE = {MERGE: (0.95, 0.88), KEEP: (0.94, 0.94)}
# It knows a base once it has seen this many answers of the rarer kind.
_ACQUAINTED = 15
# The merges and keeps that it must have seen before it is surer of a verdict than it was untaught. Until then answers
# can only make it abstain. Merging takes more keeps, because near misses are of many kinds.
_ENOUGH_FOR = {MERGE: (10, 40), KEEP: (10, 10)}
# Alike in all but a year or a serial number is how editions and series look. Such a pair is left to people,
# until they have merged this many in spite of that predicate.
_OVERLOOKED = 2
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
        self._bolder = {
            action
            for action, (merges, keeps) in _ENOUGH_FOR.items()
            if said.count(True) >= merges and said.count(False) >= keeps
        }
        known = _acquaintance(said)
        self._sure = {
            action: new + known * (old - new) if action in self._bolder else new for action, (new, old) in SURE.items()
        }
        overlooked = Counter(
            p for same, example in zip(said, examples, strict=True) if same for p in _other_figures(example)
        )
        self._overlooked = {predicate for predicate, count in overlooked.items() if count >= _OVERLOOKED}
        by_kind: dict[bool, list[bool]] = {True: [], False: []}
        for same, example in zip(said, examples, strict=True):
            by_kind[bool(example.comparisons)].append(same)
        self._is_taught = {has_facts: _acquaintance(each) == 1 for has_facts, each in by_kind.items()}

    def score(self, cases: Sequence[Case]) -> list[Score]:
        pairs = [gather(case.left, case.right, self._rarity, self._schema) for case in cases]
        probabilities = map(
            self._restrained, self._model.probabilities(pairs), self._model.untaught_probabilities(pairs)
        )
        return list(map(self._score, cases, pairs, probabilities))

    def _restrained(self, taught: float, untaught: float) -> float:
        lowest = 0.0 if KEEP in self._bolder else min(untaught, 0.5)
        highest = 1.0 if MERGE in self._bolder else max(untaught, 0.5)
        return min(max(taught, lowest), highest)

    def _score(self, case: Case, evidence: Evidence, probability: float) -> Score:
        leaning = MERGE if probability > 0.5 else KEEP if probability < 0.5 else UNSURE
        confidence = min(max(probability, 1 - probability), _MAX_CONFIDENCE)
        action = leaning if leaning != UNSURE and confidence >= self._sure[leaning] else UNSURE
        may_be_bolder = leaning in self._bolder
        overlooked = self._overlooked if may_be_bolder else set()
        if leaning == MERGE and not overlooked.issuperset(_other_figures(evidence)):
            action = leaning = UNSURE
        findings = findings_of(case, evidence, self._identifiers.compare(case.left, case.right), self._schema)
        names = naming_of(case.left, case.right).closest
        is_taught = self._is_taught[bool(evidence.comparisons)]
        return Score(action, leaning, confidence, findings, is_taught, may_be_bolder, names, evidence)


def _other_figures(evidence: Evidence) -> list[str]:
    return [each.predicate for each in evidence.comparisons if each.figures_differ]


def _acquaintance(said: Sequence[bool]) -> float:
    """From 0 to 1. Answers that all go one way do not show where the line runs."""
    return min(said.count(True), said.count(False), _ACQUAINTED) / _ACQUAINTED
