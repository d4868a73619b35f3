"""One transaction on one base: its lock, the ids that it issues, and its ledger entries."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db import transaction
from django.utils import timezone

from governance.bell import ring
from governance.models import Card
from governance.tallies import ANSWERS_BY, Tallies, decider_of
from governance.writers import writers_turn
from graph import rows
from graph.access import Caller
from graph.clusters import Clusters
from graph.models import IDS_PER_BASE, Base, Record
from graph.models.setup import new_version
from graph.setup import Setup, current_setup, setup_of
from ledger.chain import extend
from ledger.models import Actor, ActorKind, Chain, Entry

GATE = Actor(ActorKind.MACHINE, "write gate")
GOVERNOR = Actor(ActorKind.MACHINE, "governor")
LEARNER = Actor(ActorKind.MACHINE, "learner")
_R = TypeVar("_R", bound=Record)


@dataclass(slots=True)
class Draft:
    """A ledger entry, whose details can grow until the change ends."""

    id: int
    actor: Actor
    action: str
    details: dict[str, Any]
    why: str
    undoes: int | None


class Stored:
    """A base as it is stored. It is enough for loading slots, and takes no lock."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.clusters = setup, Clusters()
        self._unsaved: dict[type[Record], list[Any]] = defaultdict(list)

    def unsaved(self, model: type[_R]) -> list[_R]:
        return self._unsaved.get(model, [])

    def add_unsaved(self, row: Record) -> None:
        self._unsaved[type(row)].append(row)


class Change(Stored):
    def __init__(self, chain: Chain, base: Base, actor: Actor) -> None:
        super().__init__(setup_of(base))
        # The set-up may keep the row that it is given, and other threads share it.
        self.base, self.actor, self.now = copy(base), actor, timezone.now()
        self.tallies = Tallies(self.setup, self.now)
        # A person's entry, which also tells what fell because of it.
        self.decision: Draft | None = None
        self.teaches = True  # A bulk answer applies, but is no precedent.
        self._chain = chain
        self._drafts: list[Draft] = []

    def issue_id(self) -> int:
        self._chain.ids_issued += 1
        return self.setup.id * IDS_PER_BASE + self._chain.ids_issued

    def new(self, model: type[_R], **values: Any) -> _R:
        """A row that is inserted at the next `save`, as it stands then."""
        values["id"], values["base_id"] = self.issue_id(), self.setup.id
        row = rows.new(model, values)
        self._unsaved[model].append(row)
        return row

    def new_card(self, **values: Any) -> Card:
        card = self.new(Card, opened_at=self.now, **values)
        self.tallies.add_card(card, 1)
        return card

    def set_card(self, card: Card, **values: Any) -> None:
        """In memory. Every opening and closing comes through here, so that the counts stay true."""
        self.tallies.add_card(card, -1)
        card.__dict__.update(values)
        self.tallies.add_card(card, 1)

    def save_card(self, card: Card, **values: Any) -> None:
        self.set_card(card, **values)
        rows.update(Card, [card], list(values))

    def save(self, *models: type[Record]) -> None:
        for model in models or list(self._unsaved):
            rows.insert(model, self._unsaved.pop(model, []))

    def record(
        self,
        action: str,
        details: dict[str, Any],
        *,
        why: str = "",
        undoes: int | None = None,
        actor: Actor | None = None,
    ) -> Draft:
        """Details hold ids and names, never words from an observation: those must stay erasable."""
        draft = Draft(self.issue_id(), actor or self.actor, action, details, why, undoes)
        self._drafts.append(draft)
        if draft.actor.kind == ActorKind.PERSON:
            details |= {} if self.teaches else {"bulk": True}
            self.tallies.add(ANSWERS_BY, self.teaches and "card" in details, name=draft.actor.name)
            self.decision = draft
        elif decider := decider_of(action, details):
            self.tallies.add_automatic(decider, draft.id)
        return draft

    def wake(self, *, quietly: bool = False) -> None:
        """Says that work waits. Only an idle base rings the worker, and a quiet one is left for beat to find."""
        if not self.base.awake:
            self.base.awake = True
            rows.update(Base, [self.base], ["awake"])
            if not quietly:
                transaction.on_commit(lambda: ring("work", self.setup.id))

    def teach(self) -> None:
        """Says that people's answers have changed, and with them what there is to learn."""
        if self.teaches:
            self.base.taught_at = self.issue_id()
            rows.update(Base, [self.base], ["taught_at"])
            self.wake()

    def reload_setup(self) -> None:
        """Call after saving a base, member, source or predicate, so that every process drops its cached set-up."""
        Base.objects.filter(pk=self.setup.id).update(setup_version=new_version())
        self.setup = current_setup(self.setup.id)

    def finish(self, ids_issued_before: int) -> None:
        self.save()
        entries = [
            extend(
                self._chain,
                entry_id=draft.id,
                at=self.now,
                actor=draft.actor,
                action=draft.action,
                details=draft.details,
                why=draft.why,
                undoes=draft.undoes,
            )
            for draft in self._drafts
        ]
        rows.insert(Entry, entries)
        self.tallies.save()
        if self._chain.ids_issued != ids_issued_before:
            rows.update(Chain, [self._chain], ["length", "head", "ids_issued"])


@contextmanager
def locked(base_id: int, actor: Actor) -> Iterator[Change]:
    with writers_turn(), transaction.atomic():
        chain = rows.select(Chain, "id", [base_id], lock=True)[0]
        change, ids_issued = Change(chain, rows.select(Base, "chain_id", [base_id])[0], actor), chain.ids_issued
        yield change
        change.finish(ids_issued)


def changing(caller: Caller) -> AbstractContextManager[Change]:
    return locked(caller.setup.id, caller.actor)
