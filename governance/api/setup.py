from django.db import transaction
from django.http import HttpRequest, HttpResponse
from ninja import Router
from typing_extensions import TypedDict

from governance.governor import breaker
from governance.inputs import MemberIn, ReasonIn, SetupIn, SourceIn
from governance.setup import configuring
from governance.writers import writers_turn
from graph.api.common import caller_of, reply, token_of
from graph.api.reading import PredicateOut, describe_predicate
from graph.models import Role
from graph.setup import Setup
from ledger.models import Actor, ActorKind

router = Router(tags=["Setting up"])


class SetupOut(TypedDict):
    name: str
    time_zone: str
    daily_model_calls: int
    daily_second_look_calls: int
    daily_extraction_calls: int
    members: list[MemberIn]
    predicates: list[PredicateOut]
    sources: list[SourceIn]


class SwitchIn(ReasonIn):
    governance: bool


class Switch(TypedDict):
    governance: bool


def _describe(setup: Setup) -> HttpResponse:
    """In the shape that PUT takes."""
    return reply(
        {name: getattr(setup.base, name) for name in SetupIn.model_fields if name not in configuring.NOT_COLUMNS}
        | {
            "members": [
                {"email": e, "role": m.role, "owns": m.owns, "handles": m.handles} for e, m in setup.members.items()
            ],
            "predicates": [describe_predicate(p) for p in setup.predicates.values() if not setup.is_absorbed(p)],
            "sources": [{name: getattr(s, name) for name in SourceIn.model_fields} for s in setup.sources.values()],
        }
    )


@router.put("/{base}", response=SetupOut)
def set_up(request: HttpRequest, base: str, body: SetupIn) -> HttpResponse:
    """Creates the base (staff), or adds and updates what the body lists (staff, or the base's admin)."""
    token = token_of(request)
    with writers_turn(), transaction.atomic():
        if token.user and token.user.is_staff and token.base_id is None:
            configuring.ensure_base(base, Actor(ActorKind.PERSON, token.user.email), user=token.user)
        return _describe(configuring.configure(caller_of(request, base), body))


@router.get("/{base}", response=SetupOut)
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
