"""The agent that `ratifact mcp` writes as. Only the command line may ask for it."""

from dataclasses import replace

from django.utils.translation import gettext as _

from governance.inputs import Email, Input, MemberIn, Name, SetupIn, SourceIn, TokenIn
from governance.intake.together import together
from governance.memory.voice import SOURCE
from governance.setup.configuring import configure, ensure_base
from governance.setup.tokens import issue_token
from graph.access import Caller
from graph.errors import Forbidden, Invalid
from graph.models import Role, Token
from graph.setup import EVERY_PREDICATE
from ledger.models import Actor, ActorKind

AGENT, OWNER = "ratifact mcp", "owner@localhost"
_COMMAND = Actor(ActorKind.MACHINE, AGENT)


class LocalIn(Input):
    base: Name
    agent: Name = AGENT
    email: Email | None = None


def local_token(wanted: LocalIn) -> Token:
    """The same row in every run, so that the agent keeps its own claims and recalls. Its secret is never given out."""
    with together(Caller(ensure_base(wanted.base, _COMMAND), _COMMAND, Role.ADMIN)) as admin:
        tokens = Token.objects.filter(base_id=admin.setup.id, agent=wanted.agent).order_by("id")
        token = (tokens.filter(speaks_for=wanted.email) if wanted.email else tokens).first()
        if token and token.revoked_at:
            message = _("The token of “%(agent)s” was revoked. To start as a new agent, give a name with --agent.")
            raise Forbidden(message % {"agent": wanted.agent})
        return token or _first_token(admin, wanted.agent, wanted.email)


def _first_token(admin: Caller, agent: str, email: str | None) -> Token:
    """A base that has members keeps their grants and its sources as they are."""
    members = admin.setup.members
    email = email or (next(iter(members)) if len(members) == 1 else OWNER)
    if members and email not in members:
        raise Invalid(_("This base has members. Name the one whom the agent speaks for, with --email."))
    needed = SetupIn(
        members=[] if members else [MemberIn(email=email, role="admin", owns=[EVERY_PREDICATE])],
        sources=[] if members and admin.setup.source(SOURCE) else [SourceIn(key=SOURCE, vouches=True)],
    )
    admin = replace(admin, setup=configure(admin, needed))
    return issue_token(admin, TokenIn(agent=agent, sources=[SOURCE], speaks_for=email))[0]
