"""The one place that decides who is calling, and what they may do in a base."""

import secrets
from dataclasses import dataclass
from hashlib import sha256

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from graph import rows
from graph.errors import Forbidden, NotFound, Unauthenticated
from graph.models import IDS_PER_BASE, Base, Role, Source, Token, User
from graph.setup import Setup, setup_of
from ledger.models import Actor, ActorKind

_RIGHTS: dict[str, int] = {Role.VIEWER: 1, Role.EDITOR: 2, Role.ADMIN: 3}


@dataclass(frozen=True, slots=True)
class Caller:
    """Someone in one base. An agent has no role; the command line has neither user nor token."""

    setup: Setup
    actor: Actor
    role: str = ""
    user: User | None = None
    token: Token | None = None

    @property
    def is_staff(self) -> bool:
        """A token that belongs to one base carries no staff rights."""
        return bool(self.user and self.user.is_staff and not (self.token and self.token.base_id))

    @property
    def sees_pending(self) -> bool:
        return bool(self.role or (self.token and self.token.reads_pending))

    @property
    def token_id(self) -> int | None:
        return self.token.id if self.token else None

    def owns_id(self, row_id: int) -> bool:
        return row_id // IDS_PER_BASE == self.setup.id

    def has(self, role: str) -> bool:
        return _RIGHTS.get(self.role, 0) >= _RIGHTS[role]

    def require(self, role: str) -> None:
        if not self.role:
            raise Forbidden(_("An agent's token cannot do this."))
        if not self.has(role):
            raise Forbidden(
                _("This needs the %(needed)s role, and yours is %(role)s.") % {"needed": role, "role": self.role}
            )

    def require_agent(self) -> None:
        if self.user:
            raise Forbidden(_("Observations are written with an agent's token."))

    def require_source(self, source: Source | None, key: str) -> None:
        self.require_agent()
        if self.token and (source is None or source.key not in self.token.sources):
            raise Forbidden(_("This token may not write for the source “%s”.") % key, "source")

    def require_author(self, author: str) -> None:
        if self.token and self.token.speaks_for and self.setup.identity(author) != self.token.speaks_for:
            raise Forbidden(_("This token speaks only for %s.") % self.token.speaks_for, "author")


def new_secret() -> tuple[str, str]:
    """A token and its digest. It is random enough to need no slow hash."""
    secret = "rf_" + secrets.token_urlsafe(32)
    return secret, _digest(secret)


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def authenticate(secret: str) -> Token:
    token = rows.get(Token, "digest", _digest(secret))
    if token and token.user_id:
        token.user = rows.get(User, "id", token.user_id)
    if token is None or token.revoked_at or (token.user and not token.user.is_active):
        raise Unauthenticated(_("The token is unknown or revoked."))
    return token


def enter(slug: str, *, token: Token | None = None, user: User | None = None) -> Caller:
    """Another base is "not found", so that its existence does not show."""
    user = token.user if token else user
    base = rows.get(Base, "slug", slug) if slug.isprintable() else None
    if base and not (token and token.base_id not in (None, base.pk)):
        setup = setup_of(base)
        if token and token.agent:
            return Caller(setup, Actor(ActorKind.AGENT, token.agent), token=token)
        if user and user.is_active:
            caller = Caller(setup, Actor(ActorKind.PERSON, user.email), Role.ADMIN, user, token)
            if caller.is_staff:
                return caller
            if member := setup.members.get(user.email):
                return Caller(setup, caller.actor, member.role, user, token)
    raise NotFound(_("There is no such base."))


def bases_of(user: User, role: str = Role.VIEWER) -> QuerySet[Base]:
    """The bases in which the user has at least this role."""
    if user.is_staff:
        return Base.objects.all()
    roles = [name for name, rights in _RIGHTS.items() if rights >= _RIGHTS[role]]
    return Base.objects.filter(members__user=user, members__role__in=roles)
