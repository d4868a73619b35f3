"""Gathers what a page of ledger entries shows, in a fixed number of queries."""

from collections.abc import Sequence
from dataclasses import dataclass

from governance.models import AgentDecision, Pair, SpotCheck
from governance.narration import narrate
from governance.routing.terms import PERSON
from governance.undoing import UNDOABLE, find_entry
from graph import rows
from graph.access import Caller
from graph.models import Claim, Rule
from graph.setup import Setup
from ledger.models import ActorKind, Entry
from review.reports import Report, reports_of
from review.shown.switch import SWITCHING

REPORTS_A_COMMIT = 3
AUTOMATIC_ACTIONS = "commit", "outweigh", "merge", "keep"


@dataclass(slots=True)
class ShownEntry:
    entry: Entry
    sentence: str
    undone_by: Entry | None
    undid: Entry | None
    # The words that an automatic commit rested on.
    reports: list[Report]
    # What the undo of an automatic commit rejected.
    taken_back: Claim | None
    check: SpotCheck | None
    look: AgentDecision | None
    rule: Rule | None

    @property
    def undoable(self) -> bool:
        return self.entry.action in UNDOABLE and not self.undone_by

    @property
    def switches(self) -> bool:
        return self.entry.action in SWITCHING

    @property
    def acceptable(self) -> bool:
        return bool(self.taken_back and self.taken_back.status == Claim.Status.REJECTED)

    @property
    def acceptance_id(self) -> int | None:
        """The entry by which a person accepted after all what the undo had rejected."""
        return self.taken_back.entry_id if self.taken_back and self.taken_back.rule == PERSON else None


def show_entries(setup: Setup, entries: Sequence[Entry]) -> list[ShownEntry]:
    undos = {undo.undoes_id: undo for undo in rows.select(Entry, "undoes_id", (entry.id for entry in entries))}
    undid = {entry.id: entry for entry in rows.select(Entry, "id", filter(None, (e.undoes_id for e in entries)))}
    grounds = {entry.id: _grounds(entry) for entry in entries}
    commits = {entry.id for entry in entries if entry.action == "commit"}
    taken_back = {undone: undo.details["before"][0] for undone, undo in undos.items() if undone in commits}
    claim_ids = [*(claim_id for ids in grounds.values() for claim_id in ids), *taken_back.values()]
    claims = {claim.id: claim for claim in rows.select(Claim, "id", claim_ids)}
    reports = reports_of(setup, claims.values())
    automatic = [entry for entry in entries if entry.actor_kind == ActorKind.MACHINE]
    checks = {check.checked_id: check for check in rows.select(SpotCheck, "checked_id", (e.id for e in automatic))}
    looks = _looks(automatic)
    return [
        ShownEntry(
            entry,
            sentence,
            undone_by=undos.get(entry.id),
            undid=undid.get(entry.undoes_id or 0),
            reports=[reports[claim_id] for claim_id in grounds[entry.id]],
            taken_back=claims.get(taken_back.get(entry.id, 0)),
            check=checks.get(entry.id),
            look=looks.get(entry.details.get("pair", 0)) if entry.actor_kind == ActorKind.MACHINE else None,
            rule=setup.rules.get(entry.details.get("standing_rule", 0)),
        )
        for entry, sentence in zip(entries, narrate(entries), strict=True)
    ]


def _grounds(entry: Entry) -> list[int]:
    """The claims that it committed, or those that it kept and set aside."""
    sides = {"commit": ["after"], "outweigh": ["after", "before"]}.get(entry.action, [])
    return [claim_id for side in sides for claim_id in entry.details[side][:REPORTS_A_COMMIT]]


def _looks(entries: Sequence[Entry]) -> dict[int, AgentDecision]:
    """The governor's latest look at each pair that these entries are about."""
    pairs = rows.select(Pair, "id", filter(None, (entry.details.get("pair") for entry in entries)))
    looks = rows.select(AgentDecision, "id", filter(None, (pair.decision_id for pair in pairs)))
    return {look.pair_id: look for look in looks}


def show_entry(caller: Caller, entry_id: int) -> ShownEntry:
    return show_entries(caller.setup, [find_entry(caller, entry_id)])[0]
