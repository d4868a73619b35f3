from collections.abc import Sequence
from typing import NamedTuple

from governance.identity.terms import UNSURE, Answer, Case, Profile, Schema
from governance.identity.verdict import Verdict
from graph.text import fold


class Findings(NamedTuple):
    shared_identifier: str
    different_identifier: str
    different_keys: bool
    disagreement: str
    has_facts_to_compare: bool = False
    shares_anything: bool = False
    has_evidence_for: bool = False
    has_evidence_against: bool = False


class Score(NamedTuple):
    verdict: Verdict
    leaning: Verdict
    abstention: Verdict
    findings: Findings
    knows_bare_names: bool = False


class Scorer:
    def __init__(self, sample: Sequence[Profile], schema: Schema, answers: Sequence[Answer]) -> None:
        self._schema = schema

    def score(self, cases: Sequence[Case]) -> list[Score]:
        unsure = Verdict(UNSURE, 0.5, "The facts do not decide it.", "scorer")
        return [Score(unsure, unsure, unsure, self._findings(case.left, case.right)) for case in cases]

    def _findings(self, left: Profile, right: Profile) -> Findings:
        schema = self._schema
        both = left.facts.keys() & right.facts.keys()
        shared = {p for p in both if set(map(fold, left.facts[p])) & set(map(fold, right.facts[p]))}
        differing = both - shared - schema.many
        return Findings(
            min(shared & schema.identifying, default=""),
            min(differing & schema.identifying, default=""),
            any(keys.isdisjoint(right.keys.get(source, keys)) for source, keys in left.keys.items()),
            min(differing - schema.single, default=""),
        )
