"""Routes slots as they would be after a change, with no lock, and saves nothing."""

import random
from collections.abc import Container, Iterable, Iterator

from django.db.models import QuerySet

from governance.change import Stored
from governance.routing.terms import Outcome
from governance.rules.coverage import active_rules
from governance.slots.loading import Slot, SlotKey, at_head, load_slots, slot_key
from governance.slots.under_rules import route_slot
from graph.models import Claim, Record, Rule
from graph.setup import Setup

SLOTS_AT_MOST, _SLOTS_AT_ONCE, SAMPLE = 2000, 500, 20


def keys_of(setup: Setup, claims: QuerySet[Claim]) -> dict[int, SlotKey]:
    """By each claim's id. There may be very many, so no row is built."""
    found = claims.values_list("id", "subject_id", "predicate_id", "value_key").iterator(10_000)
    return {claim_id: slot_key(setup, subject, predicate, value) for claim_id, subject, predicate, value in found}


class Rehearsal:
    """Of more slots than `SLOTS_AT_MOST` it routes a random sample, and its counts are estimates."""

    def __init__(self, setup: Setup, keys: Iterable[SlotKey]) -> None:
        self._base, every = Stored(setup), sorted(set(keys))
        self.exact = len(every) <= SLOTS_AT_MOST
        chosen = random.sample(every, min(len(every), SLOTS_AT_MOST))
        self._scale = len(every) / len(chosen) if chosen else 1
        self._base.clusters.load(key[0] for key in chosen)
        self._keys = list(dict.fromkeys(at_head(self._base.clusters, key) for key in chosen))

    def suppose(self, changed: Iterable[Record]) -> None:
        """These observations count in place of the stored ones, and these claims beside them."""
        for row in changed:
            self._base.add_unsaved(row)

    def outcomes(self, *, rule: Rule | None = None, without: Container[int] = ()) -> Iterator[tuple[Slot, Outcome]]:
        """With one more rule, or without these claims."""
        rules = [*active_rules(self._base.setup), *filter(None, [rule])]
        for start in range(0, len(self._keys), _SLOTS_AT_ONCE):
            for slot in load_slots(self._base, self._keys[start : start + _SLOTS_AT_ONCE]):
                slot.live = [said for said in slot.live if said.id not in without]
                slot.decisions = [decision for decision in slot.decisions if decision.claim.id not in without]
                yield slot, route_slot(self._base.setup, slot, rules)

    def in_all(self, count: int) -> int:
        return round(count * self._scale)
