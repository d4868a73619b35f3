"""The plain observations on a pair that the identity rules need. No weight or answer changes them."""

from typing import NamedTuple

from governance.identity.scorer.explaining import spoken
from governance.identity.scorer.facts import NEAR, Comparison
from governance.identity.scorer.features import Evidence
from governance.identity.scorer.rarity import Rarity
from governance.identity.scorer.reading import read_text
from governance.identity.terms import Case, Schema
from governance.identity.verdict import quoted
from graph.text import fold

# In units of rarity: a value that one entity in eight has is worth a look, and one in ninety is evidence.
NOTABLE, EVIDENCE = 0.3, 0.65
# More holders than this, and an identifier is a placeholder such as "n/a".
_MAX_IDENTIFIED = 6


class Findings(NamedTuple):
    shared_identifier: str  # the predicate and its value, ready for a sentence
    different_identifier: str
    different_keys: bool
    disagreement: str  # an undeclared predicate with one value on each side, and not the same one
    name_is_common: bool  # the sample holds others of the name that both bear
    has_facts_to_compare: bool
    shares_anything: bool
    has_evidence_for: bool
    has_evidence_against: bool


def findings_of(case: Case, evidence: Evidence, rarity: Rarity, schema: Schema) -> Findings:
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
    others = case.right.keys
    return Findings(
        *_identifiers(case, rarity, schema),
        different_keys=any(
            keys and keys.isdisjoint(others.get(source) or keys) for source, keys in case.left.keys.items()
        ),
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


def _identifiers(case: Case, rarity: Rarity, schema: Schema) -> tuple[str, str]:
    """Read from the profiles themselves, so that no cap on their size can hide one."""
    shared = different = ""
    for predicate in sorted(schema.identifying):
        ones, others = (
            {
                _identifier(value): value
                for value in side.facts.get(predicate, ())
                if rarity.holders(predicate, read_text(value)) <= _MAX_IDENTIFIED and read_text(value).bare
            }
            for side in (case.left, case.right)
        )
        if common := ones.keys() & others.keys():
            shared = f"{spoken(predicate)} {quoted(ones[min(common)])}"
        elif ones and others and predicate not in schema.many:
            different = spoken(predicate)
    return shared, different


def _identifier(value: str) -> str:
    """91-555 is 91555, but a.b@example.org is not ab@example.org."""
    return fold(value) if "@" in value else fold(value).replace("-", "").replace(" ", "")
