"""Saves the difference between what slots held and what routing now gives."""

from operator import attrgetter

from governance.change import GATE, Change
from governance.routing.terms import (
    COMMITTED,
    OUTWEIGHED,
    PERSON,
    RETRACTED,
    SUPERSEDED,
    WAITING,
    Outcome,
    Part,
    Ratification,
    Verdict,
)
from governance.slots.cards import CardSaver
from governance.slots.facts import FactSaver, about
from governance.slots.loading import ARCHIVED, GONE, KEPT, PRECEDENT, REPEAT, WHOLE, Slot
from graph import rows
from graph.models import Claim

_ROUTED = ["status", "rule", "reason", "cause", "holds_until", "crowded", "entry_id", "fact_id", "card_id", "tier"]
_routed = attrgetter(*_ROUTED)
_REVISED, _RETRACTED = Verdict(SUPERSEDED, cause="revised"), Verdict(RETRACTED)


class Saver:
    def __init__(self, change: Change) -> None:
        self.change, self.facts, self.cards = change, FactSaver(change), CardSaver(change)
        self._unsaved = {claim.id for claim in change.unsaved(Claim)}
        self._changed: list[Claim] = []

    def take(self, slot: Slot, outcome: Outcome) -> None:
        records = self.facts.take(slot, outcome.ratifications)
        card_ids = self.cards.take(slot, outcome)
        if self.change.setup.rules:
            self._tell_outweighed(slot, outcome)
        if slot.abridged:
            _supersede_repeats(self.change.clusters.members(slot.subject.id), slot, outcome, records)
        for claim in slot.claims.values():
            verdict = outcome.verdicts.get(claim.id) or (_RETRACTED if claim.retracted_by else _REVISED)
            ratified = verdict.ratification
            entry_id, fact_id = records[ratified] if ratified else (None, None)
            tier = _tier(slot, claim, verdict)
            shown = tier in (WHOLE, KEPT) or verdict.status in WAITING
            result = (
                verdict.status,
                _rule(claim, ratified) if ratified else "",
                verdict.reason,
                verdict.cause,
                ratified.holds_until if ratified else None,
                verdict.crowded,
                entry_id,
                fact_id,
                card_ids[verdict.question] if verdict.question and shown else None,
                tier,
            )
            if result != _routed(claim) or claim.id in slot.stamped:
                claim.__dict__.update(zip(_ROUTED, result, strict=True))
                if claim.id not in self._unsaved:
                    self._changed.append(claim)

    def _tell_outweighed(self, slot: Slot, outcome: Outcome) -> None:
        """A rule that sets a claim aside and commits nothing new has still decided something."""
        newly = {
            claim_id: verdict.outweighed_by
            for claim_id, verdict in outcome.verdicts.items()
            if verdict.outweighed_by and slot.claims[claim_id].cause != OUTWEIGHED
        }
        standing = [r for r in outcome.ratifications if not r.succeeded and slot.claims[r.basis[0].id].entry_id]
        if newly and standing:
            details = {"before": sorted(newly), "after": [standing[-1].basis[0].id], "standing_rule": newly[max(newly)]}
            self.change.record("outweigh", about(slot) | details, actor=GATE)

    def save(self) -> None:
        rows.update(Claim, self._changed, [*_ROUTED, "trusted_by", "weighed_by"])
        self.facts.save()
        self.change.save()
        self.cards.save()


def _rule(claim: Claim, ratified: Ratification) -> str:
    """A claim that only joins a fact shows that fact's rule, unless it would have committed by itself."""
    accepted = ratified.rule == PERSON and claim.ruled
    return PERSON if accepted else claim.authority or ratified.rule


def _tier(slot: Slot, claim: Claim, verdict: Verdict) -> int:
    if verdict is _RETRACTED:
        return GONE
    if verdict is _REVISED:
        return PRECEDENT if claim.ruled else GONE
    if verdict.part is None:
        return claim.tier if slot.abridged else WHOLE
    if verdict.part is Part.CLOSED:
        return PRECEDENT if claim.ruled else ARCHIVED
    return KEPT if verdict.part is Part.KEPT else REPEAT


def _supersede_repeats(
    members: list[int], slot: Slot, outcome: Outcome, records: dict[Ratification, tuple[int, int | None]]
) -> None:
    """The repeats that were not loaded go the way of the fact that they back."""
    for ratified in outcome.ratifications:
        fact_id = records[ratified][1]
        if (
            fact_id
            and ratified.succeeded
            and any(said.before_the_cut and slot.claims[said.id].status == COMMITTED for said in ratified.support)
        ):
            where = {"subject_id__in": members, "predicate_id": slot.predicate.id, "value_key": ratified.stance[0]}
            repeats = Claim.objects.filter(**where, tier=REPEAT, fact_id=fact_id)
            repeats.filter(status=COMMITTED).update(status=SUPERSEDED, holds_until=ratified.holds_until)
