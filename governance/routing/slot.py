"""Routes one slot: a verdict for every claim, the facts, and the questions for a person."""

from collections import defaultdict

from governance.routing.abridging import abridge
from governance.routing.decisions import apply_decisions
from governance.routing.rivals import Rivals
from governance.routing.terms import COMMITTED, WAITING, Decision, Outcome, Said
from governance.routing.weighing import Records


def route(claims: list[Said], decisions: list[Decision], *, many: bool | None, records: Records) -> Outcome:
    """The result does not depend on the order of the claims. `many` is None while the cardinality is unknown."""
    if decisions:
        apply_decisions(claims, decisions, many=many)
    outcome = Outcome()
    groups: dict[str, list[Said]] = defaultdict(list)
    for said in claims:
        groups["" if many is False else said.stance[0]].append(said)
    all_rivals = [Rivals(group, (value, False) if value else None, records) for value, group in groups.items()]
    for rivals in all_rivals:
        outcome.verdicts |= rivals.verdicts
        outcome.ratifications += rivals.ratifications
        outcome.questions += rivals.questions
        outcome.read_again |= rivals.sweep.read_again if rivals.sweep else set()
    # Crowding is judged on all of a slot's time, so none of it is closed.
    may_be_crowded = many is None and len(groups) > 1
    if may_be_crowded:
        _mark_crowding(claims, outcome)
    for rivals in all_rivals:
        for claim_id, part in abridge(rivals, may_close=not may_be_crowded).items():
            outcome.verdicts[claim_id].part = part
    return outcome


def _mark_crowding(claims: list[Said], outcome: Outcome) -> None:
    """Two values at one time are either a list or a dispute. Until a person says which, their facts are contested."""
    spans = []
    for said in claims:
        verdict = outcome.verdicts[said.id]
        if verdict.status in (COMMITTED, *WAITING) and not said.stance[1] and (said.accepted_by or not said.doubt):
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
