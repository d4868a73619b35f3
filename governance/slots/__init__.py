"""Loads slots, routes them and saves the difference. Every change to a fact or a card goes through `reroute`."""

from collections.abc import Iterable

from governance.change import Change
from governance.governor.queue import enqueue_asked_about
from governance.routing.abridging import facts_that_no_claim_names
from governance.rules.coverage import active_rules
from governance.slots.loading import SlotKey, key_of, load_slots
from governance.slots.repeats import values_that_need_repeats
from governance.slots.saving import Saver
from governance.slots.under_rules import route_slot

__all__ = ["SlotKey", "key_of", "reroute"]


def reroute(change: Change, keys: Iterable[SlotKey], *, written: Iterable[SlotKey] = ()) -> None:
    """The change's unsaved claims count too, so that they are inserted once, already routed."""
    keys, saver, rules = list(keys), Saver(change), active_rules(change.setup)
    slots = load_slots(change, keys, written=written)
    while slots:
        whole, abridged, repeats = [], [], []
        for slot in slots:
            outcome = route_slot(change.setup, slot, rules)
            if slot.abridged and facts_that_no_claim_names(outcome.ratifications, outcome.verdicts):
                whole.append(slot.key)
            elif slot.abridged and (values := values_that_need_repeats(slot, outcome)):
                abridged.append(slot.key)
                repeats += [(*slot.key[:2], value) for value in values | slot.with_repeats]
            else:
                saver.take(slot, outcome)
        slots = load_slots(change, whole, written=abridged, repeats=repeats) if whole or abridged else []
    saver.save()
    enqueue_asked_about(change, (key[0] for key in keys))
