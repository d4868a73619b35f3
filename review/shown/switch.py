"""Whether governance is on, and the ledger entry that last switched it."""

from dataclasses import dataclass
from functools import cached_property

from governance.narration import narrate
from graph.models import Base
from ledger.models import Entry

SWITCHING = ("switch", "trip_breaker")


@dataclass
class ShownSwitch:
    base: Base

    @property
    def on(self) -> bool:
        return self.base.governance

    @cached_property
    def entry(self) -> Entry | None:
        return Entry.objects.filter(id=self.base.switch_entry_id).first()

    @property
    def sentence(self) -> str:
        return narrate([self.entry])[0] if self.entry else ""
