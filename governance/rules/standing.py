"""Makes, suspends and undoes standing rules."""

from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from governance.backlog import route_again, slots_of
from governance.change import Change, changing
from governance.governor.breaker import BREAKER, UNDOS_TO_TRIP, WINDOW
from governance.inputs import RuleIn
from governance.links import review_link
from governance.mail import mail_editors
from governance.models import Card
from governance.narration import narrate
from governance.routing.terms import OUTWEIGHED, STANDING_RULE, WAITING
from governance.rules.coverage import active_rules, in_question, stamped_by, unstamp
from governance.rules.wording import describe_rule, terms_of
from graph import rows
from graph.access import Caller
from graph.api.common import parse_id
from graph.errors import Clash, Invalid, NotFound
from graph.models import Claim, Import, Role, Rule, User
from graph.visibility import find
from ledger.models import Entry

State = Rule.State


def rules_of(base_id: int) -> QuerySet[Rule]:
    return Rule.objects.filter(base_id=base_id).select_related("source", "imported")


def made_rules(base_id: int) -> QuerySet[Rule]:
    return rules_of(base_id).exclude(state__in=[State.OFFERED, State.DECLINED])


def shape_of(rule: Rule) -> object:
    return rule.source_id, rule.imported_id, frozenset(rule.predicates), rule.prevails


def draft_rule(caller: Caller, wanted: RuleIn) -> Rule:
    """An unsaved rule, to preview or to make."""
    caller.require(Role.EDITOR)
    setup = caller.setup
    if bool(wanted.source) + bool(wanted.imported) + wanted.weighing != 1:
        raise Invalid(_("Give one of source, import and weighing."), "source")
    names = (predicate.name if (predicate := setup.predicate(name)) else name for name in wanted.predicates)
    rule = Rule(base_id=setup.id, predicates=sorted(set(names)), prevails=wanted.prevails and not wanted.weighing)
    if wanted.source:
        if (source := setup.source(wanted.source)) is None:
            raise Invalid(_("There is no source “%s”.") % wanted.source, "source")
        rule.source = source
    elif wanted.imported:
        rule.imported = find(caller, Import.objects.all(), parse_id(wanted.imported))
    return rule


def make_rule(caller: Caller, rule: Rule, *, why: str = "") -> int:
    """Gives its ledger entry. A rule that is already in force is not made twice."""
    caller.require(Role.EDITOR)
    with changing(caller) as change:
        same = next((other for other in active_rules(change.setup) if shape_of(other) == shape_of(rule)), None)
        return (same and same.entry_id) or authorise(change, rule, caller.user, why=why)


def authorise(change: Change, rule: Rule, user: User | None, *, why: str, card_id: int | None = None) -> int:
    entry = change.record("make_rule", {"card": card_id} if card_id else {}, why=why)
    rule.entry_id = entry.id
    _activate(change, rule, user)
    entry.details |= about_rule(rule)
    return entry.id


def switch_rule(caller: Caller, rule_id: int, *, on: bool, why: str = "") -> None:
    """Suspending a rule stops new commits, and leaves its facts alone."""
    caller.require(Role.EDITOR)
    with changing(caller) as change:
        if (rule := rules_of(change.setup.id).filter(id=rule_id).first()) is None:
            raise NotFound(_("There is no such standing rule."))
        if rule.id not in change.setup.rules:
            raise Clash(_("This rule is not in force."))
        if on != (rule.state == State.ACTIVE):
            change.record("resume_rule" if on else "suspend_rule", about_rule(rule), why=why)
            (_activate if on else _suspend)(change, rule, caller.user)


def undo_rule(change: Change, entry: Entry, user: User | None) -> None:
    """Of making a rule, which takes back what it alone committed, or of declining one. An offer opens again."""
    rule, card = Rule.objects.get(id=entry.details["standing_rule"]), entry.details.get("card")
    settled = Q(rule=STANDING_RULE) | Q(cause=OUTWEIGHED) if rule.weighs else Q()
    slots = slots_of(stamped_by(rule).filter(settled))
    set_state(change, rule, State.OFFERED if card else State.UNDONE, user)
    unstamp(rule, stamped_by(rule))
    route_again(change, slots)
    for offer in rows.select(Card, "id", [card] if card else []):
        change.save_card(offer, open=True, answer_id=None)


def count_undo(change: Change, entry: Entry, claim: Claim) -> None:
    """Call before the undo routes anything, so that a rule that it suspends commits nothing more."""
    # The fact may have passed to another rule since its entry was written.
    behind = [entry.details["standing_rule"], claim.trusted_by] if "standing_rule" in entry.details else []
    active = {rule.id for rule in active_rules(change.setup)}
    if not (rule_id := next((one for one in behind if one in active), None)):
        return
    rule = rules_of(change.setup.id).get(id=rule_id)
    recent = [undo for undo in rule.undos if datetime.fromisoformat(undo[0]) > change.now - WINDOW]
    rule.undos = [*recent, [change.now.isoformat(), entry.id]]
    Rule.objects.filter(id=rule.id).update(undos=rule.undos)
    if len(rule.undos) >= UNDOS_TO_TRIP:
        change.record("suspend_rule", about_rule(rule) | {"undos": len(rule.undos)}, actor=BREAKER)
        _suspend(change, rule, None)
        mail_editors(change, lambda: _alert(change, rule))


def set_state(change: Change, rule: Rule, state: str, user: User | None) -> None:
    rule.state = state
    rule.save_as(user)
    change.reload_setup()
    change.teach()


def about_rule(rule: Rule) -> dict[str, Any]:
    return {"standing_rule": rule.id, "terms": terms_of(rule)}


def _activate(change: Change, rule: Rule, user: User | None) -> None:
    rule.undos, rule.suspended_at = [], None
    set_state(change, rule, State.ACTIVE, user)
    route_again(change, slots_of(in_question(change.setup, rule)))


def _suspend(change: Change, rule: Rule, user: User | None) -> None:
    rule.suspended_at = change.issue_id()
    set_state(change, rule, State.SUSPENDED, user)
    unstamp(rule, stamped_by(rule).filter(status__in=WAITING))


def _alert(change: Change, rule: Rule) -> tuple[str, str]:
    undone = narrate(rows.select(Entry, "id", (entry_id for _, entry_id in rule.undos)))
    words = {
        "rule": describe_rule(rule),
        "undone": "\n".join("- " + " ".join(sentence.split()) for sentence in undone),
        "link": review_link(change.base),
    }
    body = _(
        "%(rule)s\n\nPeople undid these decisions of that rule within seven days:\n\n%(undone)s\n\n"
        "So it is suspended: it commits nothing new, and its other facts stand.\n\n"
        "An editor can resume or undo it in Review: %(link)s\n"
    )
    return _("Ratifact suspended a standing rule in %s") % change.base.name, body % words
