from django.db import transaction
from django.http import HttpRequest, HttpResponse
from ninja import Router
from typing_extensions import TypedDict

from governance.change import writers_turn
from governance.governor import breaker
from governance.inputs import AddressIn, ReasonIn, SetupIn, SourceIn, TokenIn
from governance.setup import configuring, tokens
from governance.setup.invitations import invite
from graph.api.common import caller_of, parse_id, reply, token_of
from graph.api.reading import describe_predicate
from graph.models import Role
from graph.setup import Setup
from ledger.models import Actor, ActorKind

router = Router(tags=["Setting up"])


class IssuedToken(TypedDict):
    id: str
    token: str


class Invitation(TypedDict):
    email: str
    url: str | None


class SwitchIn(ReasonIn):
    governance: bool


class Switch(TypedDict):
    governance: bool


def _describe(setup: Setup) -> HttpResponse:
    """In the shape that PUT takes."""
    not_columns = {"preset", "members", "predicates", "sources"}
    return reply(
        {name: getattr(setup.base, name) for name in SetupIn.model_fields if name not in not_columns}
        | {
            "members": [
                {"email": e, "role": m.role, "owns": m.owns, "handles": m.handles} for e, m in setup.members.items()
            ],
            "predicates": [describe_predicate(p) for p in setup.predicates.values() if not setup.is_absorbed(p)],
            "sources": [{name: getattr(s, name) for name in SourceIn.model_fields} for s in setup.sources.values()],
        }
    )


@router.put("/{base}", response=SetupIn)
def set_up(request: HttpRequest, base: str, body: SetupIn) -> HttpResponse:
    """Creates the base (staff), or adds and updates what the body lists (staff, or the base's admin)."""
    token = token_of(request)
    with writers_turn(), transaction.atomic():
        if token.user and token.user.is_staff and token.base_id is None:
            configuring.ensure_base(base, Actor(ActorKind.PERSON, token.user.email), user=token.user)
        return _describe(configuring.configure(caller_of(request, base), body))


@router.get("/{base}", response=SetupIn)
def get_setup(request: HttpRequest, base: str) -> HttpResponse:
    caller = caller_of(request, base)
    caller.require(Role.ADMIN)
    return _describe(caller.setup)


@router.patch("/{base}", response=Switch)
def switch(request: HttpRequest, base: str, body: SwitchIn) -> HttpResponse:
    """Switching governance on hands the unanswered pairs back to the governor."""
    breaker.switch_governance(caller_of(request, base), on=body.governance, why=body.why)
    return reply({"governance": body.governance})


@router.delete("/{base}/members/{email}", response={204: None})
def remove_member(request: HttpRequest, base: str, email: str) -> HttpResponse:
    configuring.remove_member(caller_of(request, base), email)
    return HttpResponse(status=204)


@router.post("/{base}/invitations", response={201: Invitation})
def invite_member(request: HttpRequest, base: str, body: AddressIn) -> HttpResponse:
    """A link at which a member sets their password. Staff get it in `url`; for a base's admin it is mailed."""
    return reply({"email": body.email, "url": invite(caller_of(request, base), body.email)}, 201)


@router.post("/{base}/tokens", response={201: IssuedToken})
def issue_token(request: HttpRequest, base: str, body: TokenIn) -> HttpResponse:
    """The token is shown this once."""
    token, secret = tokens.issue_token(caller_of(request, base), body)
    return reply({"id": str(token.id), "token": secret}, 201)


@router.delete("/{base}/tokens/{token_id}", response={204: None})
def revoke_token(request: HttpRequest, base: str, token_id: str) -> HttpResponse:
    tokens.revoke_token(caller_of(request, base), parse_id(token_id))
    return HttpResponse(status=204)
