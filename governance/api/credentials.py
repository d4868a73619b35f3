from django.http import HttpRequest, HttpResponse
from ninja import Router
from typing_extensions import TypedDict

from governance.inputs import AddressIn, TokenIn
from governance.setup import tokens
from governance.setup.invitations import invite
from graph.api.common import caller_of, parse_id, reply
from graph.errors import RefusalOut

router = Router(tags=["Setting up"])


class IssuedToken(TypedDict):
    id: str
    token: str


class Invitation(TypedDict):
    email: str
    url: str | None


@router.post("/{base}/invitations", response={201: Invitation, 503: RefusalOut})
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
