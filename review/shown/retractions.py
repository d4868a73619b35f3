"""Gathers what a page of retractions shows, in a fixed number of queries."""

from collections.abc import Sequence
from dataclasses import dataclass

from governance.models import Retraction
from governance.retractions.retracting import progress_of
from graph import rows
from graph.setup import Setup
from ledger.models import Entry
from review.shown.entries import ShownEntry, show_entries


@dataclass(frozen=True, slots=True)
class ShownRetraction:
    retraction: Retraction
    told: ShownEntry
    slots_done: int

    @property
    def running(self) -> bool:
        return self.slots_done < self.retraction.slots


def show_retractions(setup: Setup, retractions: Sequence[Retraction]) -> list[ShownRetraction]:
    entries = rows.select(Entry, "id", (retraction.entry_id for retraction in retractions))
    told = {shown.entry.id: shown for shown in show_entries(setup, entries)}
    return [
        ShownRetraction(retraction, told[retraction.entry_id], done)
        for retraction, (done, _) in zip(retractions, progress_of(retractions), strict=True)
    ]
