"""Issues and revokes tokens. The secret is given once, and only its digest is kept."""

from typing import Any

from django.utils.translation import gettext as _

from governance.change import changing
from governance.inputs import TokenIn
from governance.rates.limiting import NEW_TOKENS
from graph.access import Caller, new_secret
from graph.errors import Forbidden, Invalid, NotFound
from graph.models import Member, Role, Token, User


def issue_token(caller: Caller, wanted: TokenIn) -> tuple[Token, str]:
    caller.require(Role.VIEWER if wanted.person else Role.ADMIN)
    grant = _persons_grant(caller, wanted) if wanted.person else _agents_grant(caller, wanted)
    secret, digest = new_secret()
    with changing(caller) as change:
        NEW_TOKENS.spend(caller.setup.id, caller.actor.name)
        token = Token.objects.create(base_id=caller.setup.id, digest=digest, **grant)
        change.record(
            "issue_token", {"token": token.id, "holder": str(token), **wanted.model_dump(exclude_defaults=True)}
        )
    return token, secret


def issue_staff_token(email: str) -> str:
    """For the command line alone: whoever can run it can already read the database."""
    secret, digest = new_secret()
    Token.objects.create(user=User.objects.staff_for_email(email), digest=digest)
    return secret


def revoke_token(caller: Caller, token_id: int) -> None:
    caller.require(Role.VIEWER)
    with changing(caller) as change:
        token = Token.objects.filter(base_id=caller.setup.id, id=token_id).first()
        if token is None:
            raise NotFound(_("There is no such token."))
        if token.user != caller.user:
            caller.require(Role.ADMIN)
        if not token.revoked_at:
            token.revoked_at = change.now
            token.save()
            change.record("revoke_token", {"token": token.id, "holder": str(token)})


def _persons_grant(caller: Caller, wanted: TokenIn) -> dict[str, Any]:
    # A base's admin could otherwise decide in another person's name.
    if not (caller.is_staff or (caller.user and caller.user.email == wanted.person)):
        raise Forbidden(_("Only staff can make a token for another person."), "person")
    if extra := sorted(wanted.model_dump(exclude_defaults=True).keys() - {"person"}):
        raise Invalid(_("This is for an agent's token, not a person's."), extra[0])
    return {"user_id": _member(caller, wanted.person or "", "person").user_id}


def _member(caller: Caller, email: str, field: str) -> Member:
    if (member := caller.setup.members.get(email)) is None:
        raise Invalid(_("%s is not a member of this base.") % email, field)
    return member


def _agents_grant(caller: Caller, wanted: TokenIn) -> dict[str, Any]:
    if not wanted.agent:
        raise Invalid(_("Give an agent's name, or a person's email."), "agent")
    speaks_for = _member(caller, wanted.speaks_for, "speaks_for").user.email if wanted.speaks_for else ""
    sources = []
    for key in wanted.sources:
        if (source := caller.setup.source(key)) is None:
            raise Invalid(_("This base has no source “%s”. Add it to the set-up first.") % key, "sources")
        sources.append(source.key)
    return {"agent": wanted.agent, "sources": sources, "speaks_for": speaks_for, "reads_pending": wanted.reads_pending}
