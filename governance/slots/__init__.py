"""Loads slots, routes them and saves the difference. Every change to a fact or a card goes through `reroute`."""

from collections.abc import Iterable

from governance.change import Change
from governance.governor.queue import enqueue_asked_about
from governance.rules.coverage import active_rules
from governance.slots.loading import SlotKey, key_of, load_slots
from governance.slots.saving import Saver
from governance.slots.under_rules import route_slot

__all__ = ["SlotKey", "key_of", "reroute"]


def reroute(change: Change, keys: Iterable[SlotKey], *, written: Iterable[SlotKey] = ()) -> None:
    """The change's unsaved claims count too, so that they are inserted once, already routed."""
    keys, saver, rules = list(keys), Saver(change), active_rules(change.setup)
    for slot in load_slots(change, keys, written=written):
        saver.take(slot, route_slot(change.setup, slot, rules))
    saver.save()
    enqueue_asked_about(change, (key[0] for key in keys))
