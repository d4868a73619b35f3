"""Routes one slot: a verdict for every claim, the facts, and the questions for a person."""

from collections import defaultdict

from governance.routing.abridging import abridge
from governance.routing.decisions import apply_decisions
from governance.routing.rivals import Rivals
from governance.routing.terms import COMMITTED, CONFLICT, PENDING, Decision, Outcome, Said
from governance.routing.weighing import Records


def route(claims: list[Said], decisions: list[Decision], *, many: bool | None, records: Records) -> Outcome:
    """The result does not depend on the order of the claims. `many` is None while the cardinality is unknown."""
    if decisions:
        apply_decisions(claims, decisions, many=many)
    outcome = Outcome()
    groups: dict[str, list[Said]] = defaultdict(list)
    for said in claims:
        groups["" if many is False else said.stance[0]].append(said)
    may_be_crowded = many is None and len(groups) > 1
    for value, group in groups.items():
        rivals = Rivals(group, (value, False) if value else None, records)
        outcome.verdicts |= rivals.verdicts
        outcome.ratifications += rivals.ratifications
        outcome.questions += rivals.questions
        if not may_be_crowded and (kept := abridge(rivals)):
            for said in group:
                rivals.verdicts[said.id].kept = said.id in kept
    if may_be_crowded:
        _mark_crowding(claims, outcome)
    return outcome


def _mark_crowding(claims: list[Said], outcome: Outcome) -> None:
    """Two values at one time are either a list or a dispute. Until a person says which, their facts are contested."""
    spans = []
    for said in claims:
        verdict = outcome.verdicts[said.id]
        if (
            verdict.status in (COMMITTED, PENDING, CONFLICT)
            and not said.stance[1]
            and (said.accepted_by or not said.doubt)
        ):
            spans.append(said)
    spans.sort(key=lambda said: said.start)
    longest = None
    for said in spans:
        if longest and said.start < longest.end and said.stance != longest.stance:
            break
        if longest is None or said.end > longest.end:
            longest = said
    else:
        return
    for said in spans:
        outcome.verdicts[said.id].crowded = True
    for ratified in outcome.ratifications:
        ratified.contested = True
