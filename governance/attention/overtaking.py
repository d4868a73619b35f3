"""Refuses a change that was chosen on a page which another person's decision has overtaken."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext as _

from governance.change import changing
from governance.narration import narrate
from graph.access import Caller
from graph.errors import Clash
from graph.models import Role
from ledger.models import ActorKind, Chain, Entry

# Whether the entry with these details bears on the change.
Matter = Callable[[dict[str, Any]], bool]


def ledger_length(caller: Caller) -> int:
    """Read it before what the page shows, so that the page holds at least this much."""
    return Chain.objects.get(id=caller.setup.id).length


def same_matter(details: dict[str, Any]) -> Matter:
    """The same pair, rule, checked entry or retraction, or else the same predicate of the same subject."""
    names: list[str] = [name for name in ("pair", "terms", "position", "retracted") if name in details]
    names = names or ["subject_id", "predicate_id"]
    return lambda other: all(other.get(name) == details.get(name) for name in names)


def identity_of(members: Collection[int]) -> Matter:
    return lambda other: other.get("left_id") in members or other.get("right_id") in members


@contextmanager
def unless_overtaken(caller: Caller, seen: int, matter: Matter) -> Iterator[None]:
    """Holds the base's lock from the check until the change inside has been made. That change checks the role."""
    caller.require(Role.VIEWER)
    with changing(caller):
        since = Entry.objects.filter(chain_id=caller.setup.id, position__gt=seen, actor_kind=ActorKind.PERSON)
        by_others = since.exclude(actor_name=caller.actor.name).order_by("-position")
        if entry := next((entry for entry in by_others.iterator() if matter(entry.details)), None):
            words = {"person": entry.actor_name, "decision": narrate([entry])[0]}
            raise Clash(_("Nothing was changed, because %(person)s has just decided on this: %(decision)s") % words)
        yield
