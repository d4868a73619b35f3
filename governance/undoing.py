"""Undo is a new entry, and is itself not undone: one decides again."""

from django.utils.translation import gettext as _

from governance.cards import MANY
from governance.change import Change, changing
from governance.configuring import set_cardinality
from governance.copying import update_copying
from governance.deciding import rule
from governance.governor.splitting import undo_split
from governance.governor.verdicts import standing_decision, undo_verdict
from governance.models import Card, Ruling
from governance.routing.terms import PERSON, REJECTED
from governance.slots import key_of, reroute
from governance.slots.loading import load_slots
from graph import rows
from graph.access import Caller
from graph.errors import Clash, NotFound
from graph.models import Claim, Role
from ledger.models import Entry

UNDOABLE = ("answer", "commit", "merge", "keep", "split")
_ABOUT = ("subject", "subject_id", "predicate", "predicate_id", "pair", "left", "left_id", "right", "right_id")


def undo(caller: Caller, entry_id: int, *, why: str = "") -> int:
    caller.require(Role.EDITOR)
    with changing(caller) as change:
        return _undo(change, caller, entry_id, why)


def undo_decision(caller: Caller, decision_id: int, *, why: str = "") -> int:
    """Undoes the entry that a decision of the governor stands on."""
    caller.require(Role.EDITOR)
    with changing(caller) as change:
        if (entry_id := standing_decision(caller, decision_id).entry_id) is None:
            raise Clash(_("This is only a proposal, so there is nothing to undo."))
        return _undo(change, caller, entry_id, why)


def _undo(change: Change, caller: Caller, entry_id: int, why: str) -> int:
    entry = rows.get(Entry, "id", entry_id) if caller.owns_id(entry_id) else None
    if entry is None:
        raise NotFound(_("There is no such ledger entry."))
    if entry.action == "undo":
        raise Clash(_("An undo is not undone. Decide again instead."))
    if entry.action not in UNDOABLE:
        raise Clash(_("This entry records no decision, so there is nothing to undo."))
    if earlier := rows.get(Entry, "undoes_id", entry.id):
        raise Clash(_("%s has already undone this.") % earlier.actor_name)

    details = entry.details
    about = {name: details[name] for name in _ABOUT if name in details}
    undone = change.record("undo", about | {"undone": entry.action}, why=why, undoes=entry.id)
    if entry.action == "split":
        undo_split(change, entry)
    elif "pair" in details:
        undo_verdict(change, entry, undone)
    elif entry.action == "commit":
        _reject_committed(change, entry)
    elif details["kind"] == Card.Kind.CARDINALITY:
        if change.setup.predicates[details["predicate_id"]].many != (details["option"] == MANY):
            raise Clash(_("The predicate has been changed in the set-up since this answer."))
        set_cardinality(change, details["predicate_id"], many=None, user=caller.user)
    else:
        undone.details |= {"before": details["after"], "after": details["before"]}
        _forget_rulings(change, entry)
    return undone.id


def _reject_committed(change: Change, entry: Entry) -> None:
    first = rows.select(Claim, "id", entry.details["after"][:1])[0]
    slot = load_slots(change, [key_of(change.setup, first)])[0]
    # A fact that fell and came back stands on a later commit of the same claims.
    entries = {entry.id, first.entry_id if first.rule != PERSON and first.status != REJECTED else entry.id}
    committed = sorted(claim.id for claim in slot.claims.values() if claim.entry_id and claim.entry_id in entries)
    if not committed:
        raise Clash(_("What this entry committed no longer stands on it, so there is nothing to undo."))
    rule(change, slot, rejected=dict.fromkeys(committed))


def _forget_rulings(change: Change, entry: Entry) -> None:
    rulings = rows.select(Ruling, "entry_id", [entry.id])
    rows.delete(Ruling, [ruling.id for ruling in rulings])
    Card.objects.filter(id=entry.details.get("card", 0), answer=entry.id).update(answer=None)
    claims = rows.select(Claim, "id", (ruling.claim_id for ruling in rulings))
    reroute(change, [key_of(change.setup, claim) for claim in claims])
    update_copying(change, [ruling.claim_id for ruling in rulings if not ruling.accepted])
