"""Brings people's decisions to bear on a slot's claims."""

from collections import defaultdict

from governance.routing.independence import dependence
from governance.routing.terms import SETTLED, Decision, Said, Stance, are_rivals


def _still_apply(decisions: list[Decision], many: bool | None) -> list[Decision]:
    """Losing to another value is no verdict once that is retracted, or is no rival, as after a merge is undone."""
    chosen = {decision.entry: decision.claim.stance for decision in decisions if decision.accepted}
    return [
        decision
        for decision in decisions
        if not decision.lost
        or (decision.entry in chosen and are_rivals(decision.claim.stance, chosen[decision.entry], many=many))
    ]


def apply_decisions(claims: list[Said], decisions: list[Decision], *, many: bool | None) -> None:
    by_claim: dict[int, list[Decision]] = defaultdict(list)
    by_stance: dict[Stance, list[Decision]] = defaultdict(list)
    for decision in sorted(_still_apply(decisions, many), key=lambda decision: decision.id):
        by_claim[decision.claim.id].append(decision)
        by_stance[decision.claim.stance].append(decision)
    for said in claims:
        if said.id in by_claim:
            _apply(by_claim[said.id], said)
        else:
            _recall_rejections(said, by_stance.get(said.stance, []))


def _apply(decisions: list[Decision], said: Said) -> None:
    """A claim that was accepted and later overruled keeps its acceptance, for the time in which it held."""
    said.accepted_by = next((decision.entry for decision in reversed(decisions) if decision.accepted), None)
    last = decisions[-1]
    if not last.accepted:
        said.overruled, said.barred = True, last.until is None
        said.end = min(said.end, last.until or said.end)


def _recall_rejections(said: Said, decisions: list[Decision]) -> None:
    """A claim that arrives after its value was rejected is a repeat, or else it reopens the question."""
    rejected: list[Said] = []
    for decision in decisions:
        if decision.id > said.id:
            break
        if decision.accepted:
            rejected.clear()
        # Rejecting a guess does not silence the plain statement that follows it.
        elif said.doubt or not decision.claim.doubt:
            rejected.append(decision.claim)
    if any(_repeats(said, earlier) for earlier in rejected):
        said.barred = True
    else:
        said.reopens = bool(rejected)
        # A record does not overturn a person by saying what they rejected. Like any new origin, it asks again.
        if rejected and said.authority == SETTLED:
            said.authority = ""


def _repeats(said: Said, earlier: Said) -> bool:
    if said.authority:
        return said.origin == earlier.origin
    return bool(dependence(said, earlier))
