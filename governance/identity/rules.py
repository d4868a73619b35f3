"""The identity rules: where names, keys and identifiers decide, and where they only limit the scorer."""

from governance.identity.confidence import BAR
from governance.identity.name_rules import verdict_by_names
from governance.identity.names import Shape, fits_two
from governance.identity.scorer import Score
from governance.identity.scorer.explaining import spoken
from governance.identity.scorer.findings import Findings
from governance.identity.shapes import MAY_STAND_FOR, NEVER_MERGED, ONE_NAME, PLAINLY_DIFFERENT, Naming
from governance.identity.terms import KEEP, MERGE, UNSURE, Case
from governance.identity.type_rules import type_clash
from governance.identity.verdict import Verdict, but, quoted
from graph.entity_types import PERSON
from graph.phrases import phrase
from graph.text import fold


def verdict_under_rules(case: Case, naming: Naming, score: Score) -> Verdict:
    verdict = _on_the_merits(case, naming, score)
    if obstacle := naming.obstacle:
        by_names = verdict_by_names(obstacle, naming.family)
        is_plain = obstacle.shape in PLAINLY_DIFFERENT and naming.closest.shape not in MAY_STAND_FOR
        if is_plain and not score.findings.shared_identifier:
            return by_names
        if verdict.action == MERGE:
            one, other = quoted(obstacle.one), quoted(obstacle.other)
            return _left_to_a_person(verdict, phrase("%(one)s and %(other)s may name two things", one=one, other=other))
    if distinction := _distinction(case, score):
        if verdict.action == MERGE:
            return _left_to_a_person(verdict, distinction)
        return Verdict(KEEP, 0.97, phrase("They are two, since %(why)s", why=distinction))
    if clash := type_clash(case.left, case.right):
        if verdict.action == MERGE and (clash.forbids_merge or naming.closest.shape not in ONE_NAME):
            return _left_to_a_person(verdict, clash.wording)
        if clash.tells_apart:
            return Verdict(KEEP, 0.95, phrase("They are two, since %(why)s", why=clash.wording))
    if case.link and verdict.action != KEEP:
        link = quoted(spoken(case.link))
        reason = phrase("One has the other as its %(predicate)s, which suggests that they are two", predicate=link)
        return Verdict(UNSURE, 0.5, reason, barred=True)
    return verdict


def _on_the_merits(case: Case, naming: Naming, score: Score) -> Verdict:
    """What names and facts say, before the rules that forbid a merge."""
    findings, names = score.findings, naming.closest
    by_names = verdict_by_names(names, naming.family)
    if findings.shared_identifier:
        return _by_identifier(findings, names.shape, by_names)
    if by_names.action == MERGE:
        doubt = _doubt_about_the_name(case, naming, findings.name_is_common)
        if doubt and not (findings.has_evidence_for or findings.has_evidence_against):
            return Verdict(UNSURE, 0.5, doubt, barred=True)
        if doubt or case.contradiction or findings.disagreement:
            return _by_scorer(score, naming)
        if names.shape in ONE_NAME or not score.is_taught:
            return by_names
    if not (findings.has_facts_to_compare or score.is_taught):
        return by_names
    scored = _by_scorer(score, naming)
    return by_names if scored.action == UNSURE and _stands(by_names, score) else scored


def _by_identifier(findings: Findings, shape: Shape, by_names: Verdict) -> Verdict:
    shared = phrase("Both have %(identifier)s, which identifies an entity", identifier=findings.shared_identifier)
    if not findings.identifier_is_ratified and (shape is Shape.INCOMPARABLE or by_names.action == KEEP):
        # Otherwise one unchecked claim could join any two entities.
        reason = phrase("%(shared)s, but it is not ratified for both, and their names give no support", shared=shared)
        return Verdict(MERGE, 0.8, reason, barred=True)
    if shape is Shape.UNLIKE:
        return Verdict(MERGE, 0.8, phrase("%(shared)s, though their names have nothing in common", shared=shared))
    return Verdict(MERGE, 0.98, shared)


def _by_scorer(score: Score, naming: Naming) -> Verdict:
    return score.verdict(UNSURE if _lacks_evidence(score, naming) else score.action)


def _stands(by_names: Verdict, score: Score) -> bool:
    """Where the scorer abstains, the names still decide if it leans their way: clearly, once people have taught it."""
    if by_names.action != score.leaning or (by_names.action == KEEP and score.findings.shares_anything):
        return False
    return not score.is_taught or score.confidence >= BAR


def _doubt_about_the_name(case: Case, naming: Naming, is_common: bool) -> str:
    names = naming.closest
    bare, full = sorted((names.one, names.other), key=len)
    if (clash := type_clash(case.left, case.right)) and not clash.tells_apart:
        return but(phrase("The names match"), clash.wording)
    has_namesake = names.shape is Shape.IDENTICAL and (is_common or fold(bare) in map(fold, case.lookalikes))
    if has_namesake or (case.lookalikes and fits_two(bare, (full, *case.lookalikes))):
        return phrase("%(name)s fits more than one entity, and no fact says which is meant", name=quoted(bare))
    return ""


def _lacks_evidence(score: Score, naming: Naming) -> bool:
    """Where a name could be a namesake's, or cannot be read, only facts may decide, whatever the scorer has learnt."""
    findings, shape = score.findings, naming.closest.shape
    if score.action == KEEP:
        return (shape in MAY_STAND_FOR or shape is Shape.INCOMPARABLE) and not findings.has_evidence_against
    if naming.family != PERSON and shape in {Shape.OTHER, *NEVER_MERGED}:
        return not (findings.shares_anything or score.is_taught)
    return not findings.has_evidence_for


def _distinction(case: Case, score: Score) -> str:
    """A source or an identifier that tells the two apart."""
    findings = score.findings
    if findings.different_keys:
        return phrase("one source lists them under different keys")
    # The impact gate holds a merge that meets a contradiction, and gives the better reason.
    if findings.different_identifier and not (findings.shared_identifier and case.contradiction):
        return phrase(
            "they differ in %(predicate)s, which identifies an entity", predicate=findings.different_identifier
        )
    return ""


def _left_to_a_person(verdict: Verdict, why: str) -> Verdict:
    return verdict._replace(reason=but(verdict.reason, why), barred=True)
