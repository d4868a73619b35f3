"""Creates bases and changes their members, sources and predicates. The API and the admin both come through here."""

import re
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from governance.backlog import route_again, slots_of
from governance.change import Change, changing, locked
from governance.inputs import Input, PredicateIn, SetupIn
from governance.setup.effects import follow_setup
from governance.setup.presets import with_preset
from governance.slots.cards import ask_cardinality
from governance.writers import writers_turn
from graph.access import Caller
from graph.errors import Clash, Invalid, NotFound
from graph.models import NOTE, Base, Claim, Member, Predicate, Role, Source, Token, User
from graph.models.setup import Versioned
from graph.relations import check_relations
from graph.setup import Setup, current_setup
from graph.text import fold, fold_identifier
from ledger.models import Actor, Chain

# The parts of a set-up that are not kept in the base's own row.
NOT_COLUMNS = {"preset", "members", "predicates", "sources"}


def check_slug(slug: str) -> None:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,59}", slug):
        raise Invalid(_("A base's name in addresses has at most 60 letters, digits, hyphens and underscores."), "base")


def ensure_base(slug: str, actor: Actor, *, user: User | None = None, fictional: bool = False) -> Setup:
    """Creates the base if it is missing. Only staff and the command line may call this."""
    check_slug(slug)
    with writers_turn(), transaction.atomic():
        if base := Base.objects.filter(slug=slug).first():
            return current_setup(base.pk)
        try:
            with transaction.atomic():
                base = Base(chain=Chain.objects.create(), slug=slug, name=slug, fictional=fictional)
                base.save_as(user)
        except IntegrityError:  # Another request has just created it.
            return current_setup(Base.objects.get(slug=slug).pk)
        Predicate(base=base, name=NOTE, value="text", many=True).save_as(user)
        with locked(base.pk, actor) as change:
            change.record("create_base", {"base": slug})
            return change.setup


def configure(caller: Caller, wanted: SetupIn) -> Setup:
    """Adds and updates what is listed, and leaves every other row and field alone."""
    caller.require(Role.ADMIN)
    with changing(caller) as change:
        before, editor = change.setup, _Editor(caller.user)
        base, wanted = Base.objects.get(pk=before.id), with_preset(wanted, before)
        editor.update(base, wanted, skip=NOT_COLUMNS)

        members = {member.user.email: member for member in base.members.select_related("user")}
        for member in wanted.members:
            if member.email not in members:
                members[member.email] = Member(base=base, user=User.objects.for_email(member.email))
            editor.update(members[member.email], member, skip={"email"})

        sources = {fold(source.key): source for source in base.sources.all()}
        for source in wanted.sources:
            editor.update(sources.setdefault(fold(source.key), Source(base=base, key=source.key)), source, skip={"key"})

        predicates = {fold_identifier(predicate.name): predicate for predicate in base.predicates.all()}
        for position, predicate in enumerate(wanted.predicates):
            row = predicates.setdefault(
                fold_identifier(predicate.name), Predicate(base=base, name=predicate.name, value="text")
            )
            _check_type_change(row, predicate, f"predicates[{position}]")
            editor.update(row, predicate, skip={"name"})
        _check_aliases(predicates)
        check_relations(predicates.values())

        if editor.changes:
            change.record("configure", {"changes": editor.changes})
            change.reload_setup()
            follow_setup(change, before)
        return change.setup


def remove_member(caller: Caller, email: str) -> None:
    """Their tokens for this base are revoked. What they said and decided stays."""
    caller.require(Role.ADMIN)
    with changing(caller) as change:
        before = change.setup
        if (cached := before.members.get(email.lower())) is None:
            raise NotFound(_("There is no such member."))
        member = Member.objects.get(id=cached.id)
        member._history_user = caller.user
        member.delete()
        Token.objects.filter(base_id=before.id, user=cached.user, revoked_at=None).update(revoked_at=change.now)
        change.record("remove_member", {"member": cached.user.email, "role": cached.role})
        change.reload_setup()
        follow_setup(change, before)


def set_cardinality(change: Change, predicate_id: int, *, many: bool | None, user: User | None) -> None:
    predicate = Predicate.objects.get(id=predicate_id)
    predicate.many = many
    predicate.save_as(user)
    change.reload_setup()
    ask_cardinality(change, predicate_id, False)
    route_again(change, slots_of(Claim.objects.of(change.setup.id).filter(predicate=predicate)))


class _Editor:
    """Saves only the rows that differ, and lists each field's before and after for the ledger."""

    def __init__(self, user: User | None) -> None:
        self.user = user
        self.changes: list[dict[str, Any]] = []

    def update(self, row: Versioned, wanted: Input, *, skip: set[str]) -> None:
        given = wanted.model_dump(include=wanted.model_fields_set - skip)
        after = {name: value for name, value in given.items() if getattr(row, name) != value}
        if after or row._state.adding:
            before = None if row._state.adding else {name: getattr(row, name) for name in after}
            self.changes.append({"what": row._meta.model_name, "name": str(row), "before": before, "after": after})
            row.__dict__.update(after)
            row.save_as(self.user)


def _check_type_change(row: Predicate, wanted: PredicateIn, field: str) -> None:
    retyped = "value" in wanted.model_fields_set and wanted.value != row.value
    if row.name == NOTE and (retyped or wanted.many is False):
        raise Invalid(_("“note” is built in, and always holds many texts."), field)
    if retyped and row.id and row.value and Claim.objects.of(row.base_id).filter(predicate=row).exists():
        message = _("“%(name)s” already has claims with %(kind)s values. Declare another predicate for the new type.")
        raise Clash(message % {"name": row.name, "kind": row.value}, f"{field}.value")


def _check_aliases(predicates: dict[str, Predicate]) -> None:
    """An alias may take over an undeclared predicate, but no name may mean two declared ones."""
    meanings = {key: predicate for key, predicate in predicates.items() if predicate.value or predicate.aliases}
    for predicate in predicates.values():
        for alias in predicate.aliases:
            if (other := meanings.setdefault(fold_identifier(alias), predicate)) != predicate:
                message = _("“%(alias)s” would mean both “%(one)s” and “%(other)s”.")
                raise Clash(message % {"alias": alias, "one": predicate.name, "other": other.name}, "predicates")
