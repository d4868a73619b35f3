"""The switch, and the breaker that turns it off when people keep undoing the governor's merges."""

from datetime import timedelta

from django.utils.translation import gettext as _

from governance.change import Change, changing
from governance.governor.knowledge import precedents_in
from governance.governor.queue import enqueue_asked
from governance.links import review_link
from governance.mail import mail_editors
from graph.access import Caller
from graph.models import Base, Judgment, Role, User
from ledger.models import Actor, ActorKind

UNDOS_TO_TRIP, WINDOW = 2, timedelta(days=7)
BREAKER = Actor(ActorKind.MACHINE, "breaker")


def switch_governance(caller: Caller, *, on: bool, why: str = "") -> None:
    caller.require(Role.EDITOR)
    with changing(caller) as change:
        if change.base.governance != on:
            _switch(change, on, change.record("switch", {"governance": on}, why=why).id, caller.user)
            if on:
                enqueue_asked(change)


def _switch(change: Change, on: bool, entry_id: int, user: User | None) -> None:
    base = Base.objects.get(pk=change.setup.id)
    base.governance = change.base.governance = on
    base.switch_entry_id = entry_id
    base.save_as(user)
    change.reload_setup()


def count_undo(change: Change) -> None:
    """Runs inside the undo, so that no merge can slip in after the trip."""
    recent = {"undone_at__gt": change.now - WINDOW, "undone_by_id__gt": change.base.switch_entry_id}
    undone = precedents_in(change.setup.id).filter(by_person=False, **recent).order_by("undone_at")
    if change.base.governance and len(merges := list(undone.select_related("left", "right"))) >= UNDOS_TO_TRIP:
        trip = change.record("trip_breaker", {"merges": [[m.left.name, m.right.name] for m in merges]}, actor=BREAKER)
        _switch(change, False, trip.id, None)
        mail_editors(change, lambda: _alert(change, merges))


def _alert(change: Change, merges: list[Judgment]) -> tuple[str, str]:
    names = (
        _("- “%(left)s” and “%(right)s”") % {"left": merge.left.name, "right": merge.right.name} for merge in merges
    )
    words = {
        "merges": "\n".join(" ".join(line.split()) for line in names),
        "link": review_link(change.base),
    }
    return _("Ratifact stopped merging duplicates in %s") % change.base.name, (
        _(
            "People undid these automatic merges within seven days:\n\n%(merges)s\n\n"
            "So governance is off, and every possible duplicate now waits for a person. Claims still go through the "
            "write gate.\n\nAn editor can switch it on again in Review: %(link)s\n"
        )
        % words
    )
