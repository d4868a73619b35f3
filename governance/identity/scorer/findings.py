"""The plain observations on a pair that the identity rules need. No weight or answer changes them."""

from typing import NamedTuple

from governance.identity.scorer.facts import NEAR, Comparison
from governance.identity.scorer.features import Evidence
from governance.identity.scorer.identifiers import Identified
from governance.identity.terms import Case, Schema

# In units of rarity: a value that one entity in eight has is worth a look, and one in ninety is evidence.
NOTABLE, EVIDENCE = 0.3, 0.65


class Findings(NamedTuple):
    shared_identifier: str  # the predicate and its value, ready for a sentence
    identifier_is_ratified: bool  # the shared one, on both sides
    different_identifier: str
    different_keys: bool
    disagreement: str  # an undeclared predicate with one value on each side, and not the same one
    name_is_common: bool  # the sample holds others of the name that both bear
    has_facts_to_compare: bool
    shares_anything: bool
    has_evidence_for: bool
    has_evidence_against: bool


def findings_of(case: Case, evidence: Evidence, identified: Identified, schema: Schema) -> Findings:
    comparisons = evidence.comparisons
    support = sum(map(_support, comparisons))
    has_evidence_for = support >= EVIDENCE or evidence.amount("stated_code_shared") >= EVIDENCE
    shares_anything = (
        has_evidence_for
        or any(_support(each) >= NOTABLE for each in comparisons)
        or evidence.amount("rare_fact_words") > 0
    )
    disagreeing = [each.predicate for each in comparisons if _disagrees(each)]
    has_evidence_against = bool(case.contradiction or disagreeing)
    return Findings(
        shared_identifier=identified.shared,
        identifier_is_ratified=identified.is_ratified,
        different_identifier=identified.different,
        different_keys=case.left.is_keyed_apart_from(case.right),
        disagreement=next((predicate for predicate in disagreeing if predicate not in schema.single), ""),
        name_is_common=evidence.amount("name_is_common") > 0,
        has_facts_to_compare=shares_anything or has_evidence_against,
        shares_anything=shares_anything,
        has_evidence_for=has_evidence_for,
        has_evidence_against=has_evidence_against,
    )


def _support(comparison: Comparison) -> float:
    if comparison.rarities:
        return sum(comparison.rarities)
    return comparison.variety / 2 if comparison.likeness >= NEAR else 0.0


def _disagrees(comparison: Comparison) -> bool:
    """Codes and dates that are spelt nearly alike are still two values."""
    one, other = comparison.one, comparison.other
    is_other_number = not (one.digits <= other.digits or other.digits <= one.digits)
    return comparison.differs or (not comparison.is_many and is_other_number and comparison.likeness < 0.9)
