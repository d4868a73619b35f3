"""Undo is a new entry, and is itself not undone: one decides again."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from governance.attention.deciding import rule
from governance.attention.options import MANY
from governance.change import Change, changing
from governance.governor.splitting import undo_split
from governance.governor.verdicts import standing_decision, undo_verdict
from governance.models import Card, OwnersWord, Ruling, SpotCheck
from governance.retractions.retracting import undo_retraction
from governance.routing.terms import OUTWEIGHED, PERSON, REJECTED
from governance.rules.standing import count_undo, undo_rule
from governance.setup.configuring import set_cardinality
from governance.slots import key_of, reroute
from governance.slots.loading import load_slots
from governance.tallies import ANSWERS_BY
from graph import rows
from graph.access import Caller
from graph.errors import Clash, NotFound
from graph.models import Claim, Observation, Role
from ledger.models import Entry

UNDOABLE = ("answer", "commit", "merge", "keep", "split", "make_rule", "outweigh", "spot_check", "retract")
_ABOUT = (
    "subject",
    "subject_id",
    "predicate",
    "predicate_id",
    "pair",
    "left",
    "left_id",
    "right",
    "right_id",
    "terms",
    "position",
    "retracted",
)


def undo(caller: Caller, entry_id: int, *, why: str = "") -> int:
    caller.require(role_to_undo(caller, entry_id))
    with changing(caller) as change:
        return undo_entry(change, caller, find_entry(caller, entry_id), why)


def role_to_undo(caller: Caller, entry_id: int) -> str:
    """An owner may undo what was recorded on their word, whatever their role."""
    is_theirs = not caller.has(Role.EDITOR) and words_of(caller).filter(entry=entry_id).exists()
    return Role.VIEWER if is_theirs else Role.EDITOR


def words_of(caller: Caller) -> QuerySet[OwnersWord]:
    return OwnersWord.objects.of(caller.setup.id).filter(owner=caller.actor.name)


def undo_decision(caller: Caller, decision_id: int, *, why: str = "") -> int:
    """Undoes the entry that a decision of the governor stands on."""
    caller.require(Role.EDITOR)
    with changing(caller) as change:
        if (entry_id := standing_decision(caller, decision_id).entry_id) is None:
            raise Clash(_("This is only a proposal, so there is nothing to undo."))
        return undo_entry(change, caller, find_entry(caller, entry_id), why)


def find_entry(caller: Caller, entry_id: int) -> Entry:
    entry = rows.get(Entry, "id", entry_id) if caller.owns_id(entry_id) else None
    if entry is None:
        raise NotFound(_("There is no such ledger entry."))
    return entry


def undo_entry(change: Change, caller: Caller, entry: Entry, why: str) -> int:
    if entry.action == "undo":
        raise Clash(_("An undo is not undone. Decide again instead."))
    if entry.action == "erase":
        raise Clash(_("Erased words are gone, so this cannot be undone."))
    if entry.action not in UNDOABLE:
        raise Clash(_("This entry records no decision, so there is nothing to undo."))
    if earlier := rows.get(Entry, "undoes_id", entry.id):
        raise Clash(_("%s has already undone this.") % earlier.actor_name)

    details = entry.details
    about = {name: details[name] for name in _ABOUT if name in details}
    undone = change.record("undo", about | {"undone": entry.action}, why=why, undoes=entry.id)
    if "card" in details and "bulk" not in details:
        change.tallies.add(ANSWERS_BY, -1, name=entry.actor_name, at=entry.at)
    if entry.action == "split":
        undo_split(change, entry)
    elif "pair" in details:
        undo_verdict(change, entry, undone)
    elif entry.action == "commit":
        _reject_committed(change, entry)
    elif entry.action == "retract":
        undo_retraction(change, entry)
    elif entry.action == "outweigh":
        _ask_after_all(change, entry)
    elif entry.action == "spot_check":
        SpotCheck.objects.filter(checked=details["checked"]).delete()
    elif "standing_rule" in details:
        undo_rule(change, entry, caller.user)
    elif details["kind"] == Card.Kind.CARDINALITY:
        if change.setup.predicates[details["predicate_id"]].many != (details["option"] == MANY):
            raise Clash(_("The predicate has been changed in the set-up since this answer."))
        set_cardinality(change, details["predicate_id"], many=None, user=caller.user)
    else:
        undone.details |= {"before": details["after"], "after": details["before"]}
        # What an editor stated goes with their answer.
        for stated in details.get("observations", []):
            Observation.objects.filter(id=stated).update(retracted_by=undone.id)
            Claim.objects.filter(observation=stated).update(retracted_by=undone.id)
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
    count_undo(change, entry, first)
    # Only a rule that is still active may weigh what is left.
    Claim.objects.filter(id__in=[claim.id for claim in slot.claims.values() if claim.weighed_by]).update(
        weighed_by=None
    )
    rule(change, slot, rejected=dict.fromkeys(committed))


def _ask_after_all(change: Change, entry: Entry) -> None:
    claims = [claim for claim in rows.select(Claim, "id", entry.details["before"]) if claim.cause == OUTWEIGHED]
    if not claims:
        raise Clash(_("No rule sets these claims aside any more, so there is nothing to undo."))
    count_undo(change, entry, claims[0])
    Claim.objects.filter(id__in=[claim.id for claim in claims]).update(contests=True)
    reroute(change, [key_of(change.setup, claim) for claim in claims])


def _forget_rulings(change: Change, entry: Entry) -> None:
    rulings = rows.select(Ruling, "entry_id", [entry.id])
    rows.delete(Ruling, [ruling.id for ruling in rulings])
    for card in Card.objects.filter(id=entry.details.get("card", 0), answer=entry.id):
        change.save_card(card, answer_id=None)
    claims = rows.select(Claim, "id", (ruling.claim_id for ruling in rulings))
    reroute(change, [key_of(change.setup, claim) for claim in claims])
    change.teach()
