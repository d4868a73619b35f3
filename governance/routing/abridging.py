"""Finds the few claims of a long history that later claims can still affect.

A write that comes after everything in its slot is then routed with those alone, and costs the same however long
the history is. The choice is never trusted: it is replayed, and must leave the sweep in the very same state.
"""

from collections.abc import Iterable

from governance.routing.rivals import Rivals
from governance.routing.terms import CONFLICT, NEVER, PENDING, Ratification, Said

LONG_HISTORY = 24


def comes_after(new: Iterable[Said], kept: list[Said]) -> bool:
    last_start, last_said = max(said.start for said in kept), max(said.witness.said_at for said in kept)
    return all(said.end == NEVER and said.start > last_start and said.witness.said_at >= last_said for said in new)


def abridge(whole: Rivals) -> set[int] | None:
    """The ids to keep, or None when the history cannot be shortened."""
    claims, sweep = whole.claims, whole.sweep
    if len(claims) <= LONG_HISTORY or sweep is None:
        return None
    latest = max(claims, key=lambda said: (said.start, said.witness.said_at))
    if sweep.resumed or sweep.disputes_the_past or any(latest.start < said.end < NEVER for said in claims):
        return None
    kept = {latest, max(claims, key=lambda said: said.order), max(claims, key=lambda said: said.witness.said_at)}
    kept |= {said for said in claims if whole.verdicts[said.id].status in (PENDING, CONFLICT)}
    for camp in sweep.camps.values():
        if (fact := camp.ratified) is None or camp.ends:
            kept |= {*camp, *(fact.support if fact else ())}
            continue
        kept |= {*fact.basis, fact.first_written, max(fact.support, key=lambda said: said.start)}
        for voice in camp.voices.values():
            kept |= {voice[0], voice[-1], *(said for said in voice if _grants(said) != _grants(voice[0]))}
    if 2 * len(kept) > len(claims):
        return None
    replay = Rivals([said for said in claims if said in kept], whole.scope, whole.records)
    same_facts = {*map(_fact, replay.ratifications)} <= {*map(_fact, whole.ratifications)}
    return {said.id for said in kept} if same_facts and _state(replay, kept) == _state(whole, kept) else None


def _grants(said: Said) -> object:
    return said.authority, said.trust, said.weighing


def _fact(fact: Ratification | None) -> object:
    if fact is None:
        return None
    last_affirmed = max(said.start for said in fact.support)
    return fact.stance, fact.rule, *fact.basis, fact.first_written, fact.start, fact.end, fact.contested, last_affirmed


def _state(rivals: Rivals, kept: set[Said]) -> object:
    """All that a later claim can depend on."""
    if (sweep := rivals.sweep) is None:
        return None
    camps = {
        stance: (
            _fact(camp.ratified),
            camp.footing,
            camp.shortening,
            camp.outweighed_by,
            [said for said in camp if said in kept],
        )
        for stance, camp in sweep.camps.items()
    }
    waiting_since = min((said.start for c in sweep.camps.values() if not c.ratified for said in c), default=NEVER)
    last_fact = sweep.last_fact if sweep.last_fact and sweep.last_fact.end > waiting_since else None
    verdicts = {
        said: (verdict.status, verdict.reason, verdict.cause, _fact(verdict.ratification), bool(verdict.question))
        for said in kept
        if (verdict := rivals.verdicts[said.id])
    }
    return camps, _fact(last_fact), verdicts
