"""Cuts a long history near its end, and finds the few claims before the cut that later ones can still affect.

A write that comes after the cut is routed with those and the claims since, and costs the same however long the
history is. The choice is never trusted: it is replayed, and must leave the sweep in the very same state.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from governance.routing.rivals import Rivals
from governance.routing.terms import NEVER, WAITING, Part, Ratification, Said, Verdict

# So many claims since the last cut bring a new one. It leaves a few after it, so that a write may be a little late.
LONG_HISTORY, LEFT_UNCUT = 24, 4


def comes_after(new: Iterable[Said], old: list[Said]) -> bool:
    last_start, last_said = max(said.start for said in old), max(said.witness.said_at for said in old)
    return all(said.start > last_start and said.witness.said_at >= last_said for said in new)


def abridge(whole: Rivals, *, may_close: bool) -> dict[int, Part]:
    """By id, the part of each claim before a new cut. It is empty if there is to be no new cut."""
    if sum(not said.before_the_cut for said in whole.claims) <= LONG_HISTORY:
        return {}
    old = _before_a_new_cut(whole.claims)
    at_the_cut = Rivals(old, whole.scope, whole.records, until=old[-1].start)
    if at_the_cut.sweep and at_the_cut.sweep.disputes_the_past:
        return {}
    parts = _parts(at_the_cut, may_close=may_close)
    kept = [said for said in old if parts[said.id] is Part.KEPT]
    replay = Rivals(kept, whole.scope, whole.records, until=old[-1].start)
    same_facts = {*map(_fact, replay.ratifications)} <= {*map(_fact, at_the_cut.ratifications)}
    unnamed = facts_that_no_claim_names(whole.ratifications, whole.verdicts)
    findable = all(parts.get(fact.basis[0].id) is Part.CLOSED for fact in unnamed)
    return parts if same_facts and findable and _state(replay, kept) == _state(at_the_cut, kept) else {}


def facts_that_no_claim_names(facts: list[Ratification], verdicts: dict[int, Verdict]) -> set[Ratification]:
    """All their claims went on to back a later fact. An abridged slot finds its facts by its claims."""
    return set(facts) - {verdict.ratification for verdict in verdicts.values()}


def _before_a_new_cut(claims: list[Said]) -> list[Said]:
    claims = sorted(claims, key=lambda said: (said.start, said.witness.said_at, said.id))
    places = (len(claims) - left for left in (*range(LEFT_UNCUT, LONG_HISTORY), *reversed(range(LEFT_UNCUT))))
    return next(claims[:place] for place in places if comes_after(claims[place:], claims[:place]))


def _parts(rivals: Rivals, *, may_close: bool) -> dict[int, Part]:
    """Of a run of like claims that are still open, the first and the last stand in for the rest."""
    claims, verdicts = rivals.claims, rivals.verdicts
    still_open = _still_open(rivals) if may_close else claims
    facts = {fact for said in still_open if (fact := verdicts[said.id].ratification)}
    kept = {said.id for fact in facts for said in (*fact.basis, fact.first_written)}
    runs = defaultdict(list)
    for said in still_open:
        if said.end != NEVER or said.accepted_by or said.overruled:
            kept.add(said.id)
            continue
        grants = said.authority, said.trust, said.weighing, said.contests, said.barred, said.reopens
        verdict = verdicts[said.id]
        runs[said.origin, said.stance, said.doubt, grants, _verdict(verdict), verdict.ratification].append(said.id)
    kept |= {claims[-1].id, max(reversed(claims), key=lambda said: said.witness.said_at).id}  # They mark the cut.
    kept |= {claim_id for run in runs.values() for claim_id in (run[0], run[-1])}
    parts = {said.id: Part.CLOSED for said in claims}
    return parts | {one: Part.REPEAT for run in runs.values() for one in run} | dict.fromkeys(kept, Part.KEPT)


def _still_open(rivals: Rivals) -> list[Said]:
    """The claims whose verdicts a later one can change, those that have yet to act, and all that share their facts."""
    camps = rivals.sweep.camps if rivals.sweep else {}
    ids = {said.id for said in rivals.claims if rivals.verdicts[said.id].status in WAITING}
    ids |= {said.id for camp in camps.values() for said in camp}
    ids |= {said.id for *_, said in rivals.sweep.to_come} if rivals.sweep else set()
    # A repeat of a rejected value is in no camp, but joins the fact that its value may become.
    since = {stance: min((said.start for said in camp), default=NEVER) for stance, camp in camps.items()}
    ids |= {said.id for said in rivals.claims if said.barred and said.start >= since.get(said.stance, NEVER)}
    facts = {camp.ratified for camp in camps.values()} | {rivals.verdicts[one].ratification for one in ids}
    facts.discard(None)
    return [said for said in rivals.claims if said.id in ids or rivals.verdicts[said.id].ratification in facts]


def _fact(fact: Ratification | None) -> object:
    if fact is None:
        return None
    claims = [said.id for said in (*fact.basis, fact.first_written)]
    last_affirmed = max(said.start for said in fact.support)
    return fact.stance, fact.rule, *claims, fact.start, fact.end, fact.contested, last_affirmed


def _verdict(verdict: Verdict) -> tuple[object, ...]:
    return verdict.status, verdict.reason, verdict.cause, verdict.question and verdict.question.conflict


def _state(rivals: Rivals, kept: list[Said]) -> object:
    """All that a later claim can depend on."""
    fact = cache(_fact)
    verdicts = [(_verdict(one), fact(one.ratification)) for one in (rivals.verdicts[said.id] for said in kept)]
    if (sweep := rivals.sweep) is None:
        return verdicts
    ids = {said.id for said in kept}
    camps = {
        stance: (
            _fact(camp.ratified),
            camp.footing,
            [said.id for said in camp.shortening],
            camp.outweighed_by,
            [said.id for said in camp if said.id in ids],
        )
        for stance, camp in sweep.camps.items()
    }
    waiting_since = min((said.start for c in sweep.camps.values() if not c.ratified for said in c), default=NEVER)
    last_fact = sweep.last_fact if sweep.last_fact and sweep.last_fact.end > waiting_since else None
    return verdicts, camps, _fact(last_fact), sorted(event[:4] for event in sweep.to_come)
