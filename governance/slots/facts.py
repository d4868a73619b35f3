"""Keeps a slot's facts equal to its ratifications, with the former beliefs and ledger entries that go with that."""

from datetime import datetime
from typing import Any

from governance.change import GATE, Change
from governance.models import OwnersWord
from governance.routing.terms import NEVER, OWNER, PERSON, Ratification
from governance.slots.falls import note_falls
from governance.slots.loading import Slot
from graph import rows
from graph.models import Fact, FormerFact

_BELIEF = [
    "subject_id",
    "kind",
    "value",
    "object_id",
    "valid_from",
    "valid_to",
    "rule",
    "contested",
    "basis",
    "worded_by",
    "entry_id",
]
_KEPT = ["predicate_id", "value_key", "believed_from", *_BELIEF]


def about(slot: Slot) -> dict[str, Any]:
    """Names as text, so that an entry still reads well after a rename or a merge."""
    subject, predicate = slot.subject, slot.predicate
    return {
        "subject": subject.name,
        "subject_id": subject.id,
        "predicate": predicate.name,
        "predicate_id": predicate.id,
    }


class FactSaver:
    def __init__(self, change: Change) -> None:
        self.change = change
        self._changed: list[Fact] = []
        self._withdrawn: list[int] = []

    def take(self, slot: Slot, ratifications: list[Ratification]) -> dict[Ratification, tuple[int, int | None]]:
        """Gives each ratification's ledger entry and, unless it is an ending, its fact."""
        if not (ratifications or slot.facts):
            return {}
        matched, withdrawn = _match(slot.facts, [ratified for ratified in ratifications if not ratified.stance[1]])
        restated = [f for r, f in matched.items() if (f.valid_from, f.valid_to or NEVER) != (r.start, r.end)]
        before = [fact.basis[0] for fact in (*restated, *withdrawn)]
        note_falls(self.change, slot, [*restated, *withdrawn], ratifications)
        for fact in withdrawn:
            self._remember(fact)
            self._withdrawn.append(fact.id)

        records: dict[Ratification, tuple[int, int | None]] = {}
        committed = False
        for ratified in ratifications:
            entry_id = ratified.basis[0].accepted_by if ratified.rule == PERSON else None
            entry_id = entry_id or _earlier_entry(slot, ratified, matched.get(ratified))
            if entry_id is None:
                details = {"rule": ratified.rule, "ends": ratified.stance[1], "before": before}
                details["after"] = [said.id for said in ratified.basis]
                entry_id = self._commit(slot, ratified, details)
                committed, before = True, [ratified.basis[0].id]
            fact_id = None if ratified.stance[1] else self._believe(slot, ratified, matched.get(ratified), entry_id)
            records[ratified] = entry_id, fact_id
        self._tell(slot, "withdraw", withdrawn)
        self._tell(slot, "redate", [] if committed or withdrawn else restated)
        return records

    def _commit(self, slot: Slot, ratified: Ratification, details: dict[str, Any]) -> int:
        if ratified.standing_rule:
            details["standing_rule"] = ratified.standing_rule
        entry_id = self.change.record("commit", about(slot) | details, actor=GATE).id
        if ratified.rule == OWNER:
            self.change.new(OwnersWord, owner=ratified.basis[0].witness.author, entry_id=entry_id)
        return entry_id

    def _tell(self, slot: Slot, action: str, facts: list[Fact]) -> None:
        if not facts:
            return
        claims = [fact.basis[0] for fact in facts]
        if self.change.decision:
            self.change.decision.details.setdefault(action, []).extend(claims)
        else:
            self.change.record(action, about(slot) | {"before": claims}, actor=GATE)

    def _believe(self, slot: Slot, ratified: Ratification, fact: Fact | None, entry_id: int) -> int:
        claim = slot.claims[ratified.first_written.id]
        belief = {
            # It stays where it was written, so that undoing a merge finds it on the right side.
            "subject_id": claim.subject_id,
            "kind": claim.kind,
            "value": claim.value,
            "object_id": claim.object_id,
            "valid_from": ratified.start,
            "valid_to": None if ratified.end == NEVER else ratified.end,
            "rule": ratified.rule,
            "contested": ratified.contested,
            "basis": [said.id for said in ratified.basis],
            "worded_by": claim.id,
            "entry_id": entry_id,
        }
        if fact is None:
            where = {"predicate_id": slot.predicate.id, "value_key": claim.value_key}
            return self.change.new(Fact, believed_from=self.change.now, **where, **belief).id
        if not belief.items() <= fact.__dict__.items():
            self._remember(fact)
            fact.__dict__.update(belief, believed_from=self.change.now)
            self._changed.append(fact)
        return fact.id

    def _remember(self, fact: Fact) -> None:
        kept = {name: fact.__dict__[name] for name in _KEPT}
        self.change.new(FormerFact, fact_id=fact.id, believed_to=self.change.now, **kept)

    def save(self) -> None:
        rows.update(Fact, self._changed, [*_BELIEF, "believed_from"])
        rows.delete(Fact, self._withdrawn)


def _match(facts: list[Fact], ratifications: list[Ratification]) -> tuple[dict[Ratification, Fact], list[Fact]]:
    """A fact keeps its id while its value is ratified for any part of its time."""
    unmatched: dict[tuple[str, datetime], Fact] = {}
    # A merge can bring one fact together from both sides, and then the older stays.
    twins = [
        f for f in sorted(facts, key=lambda f: f.id) if unmatched.setdefault((f.value_key, f.valid_from), f) is not f
    ]
    matched = {r: fact for r in ratifications if (fact := unmatched.pop((r.stance[0], r.start), None))}
    for ratified in (ratified for ratified in ratifications if ratified not in matched):
        for key, fact in unmatched.items():
            if (
                key[0] == ratified.stance[0]
                and fact.valid_from < ratified.end
                and ratified.start < (fact.valid_to or NEVER)
            ):
                matched[ratified] = unmatched.pop(key)
                break
    return matched, [*twins, *unmatched.values()]


def _earlier_entry(slot: Slot, ratified: Ratification, fact: Fact | None) -> int | None:
    """The automatic commit that it already has."""
    if not ratified.stance[1]:
        return fact.entry_id if fact and fact.rule != PERSON else None
    claims = (slot.claims[said.id] for said in ratified.support)
    return next(
        (claim.entry_id for claim in claims if claim.entry_id and not claim.ruled and claim.rule != PERSON), None
    )
