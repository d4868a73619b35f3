"""What every endpoint shares: the caller, ids, times and JSON replies."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja.security import HttpBearer
from pydantic_core import to_json

from graph.access import Caller, authenticate, enter
from graph.errors import Invalid, NotFound, Refusal
from graph.models import Token
from graph.times import in_utc


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Token:
        return authenticate(token)


def token_of(request: HttpRequest) -> Token:
    token: Token = request.auth  # type: ignore[attr-defined]  # set by ninja
    return token


def caller_of(request: HttpRequest, base: str) -> Caller:
    return enter(base, token=token_of(request))


def is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) <= 18


def parse_id(text: str) -> int:
    """Ids are opaque to callers, so a malformed one is simply unknown."""
    if not is_number(text):
        raise NotFound(_("Nothing has this id."))
    return int(text)


def parse_moment(caller: Caller, written: str, field: str) -> datetime | None:
    try:
        return in_utc(datetime.fromisoformat(written), caller.setup.zone) if written else None
    except ValueError:
        raise Invalid(_("Give an ISO 8601 time such as 2026-09-01T09:00:00Z, with any + sent as %2B."), field) from None


def reply(body: Any, status: int = 200) -> HttpResponse:
    """Skips ninja's second validation of what typed code has just built."""
    return HttpResponse(to_json(body), status=status, content_type="application/json")


def refused(refusal: Refusal) -> HttpResponse:
    return HttpResponse(to_json(refusal.as_json()), "application/json", refusal.status, headers=refusal.headers)
