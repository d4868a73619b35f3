"""What every endpoint shares: the caller, ids, pages and JSON replies."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, Generic, TypeVar

from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja.security import HttpBearer
from pydantic import BaseModel, Field
from pydantic_core import to_json
from typing_extensions import TypedDict

from graph.access import Caller, authenticate, enter
from graph.errors import Invalid, NotFound, Refusal
from graph.models import Token
from graph.times import in_utc

_T = TypeVar("_T")
_M = TypeVar("_M", bound=Model)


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


class Paging(BaseModel):
    limit: int = Field(100, ge=1, le=1000)
    cursor: str = Field("", description="The `next` of the page before.")


class Page(TypedDict, Generic[_T]):
    items: list[_T]
    next: str | None


def rows_after(rows: QuerySet[_M], paging: Paging, order: Sequence[str] = ("id",)) -> list[_M]:
    """One more row than fits. The cursor is the last row's sort key, so a late page costs no more than the first."""
    if paging.cursor:
        last = paging.cursor.split(".")
        if len(last) != len(order) or not all(map(is_number, last)):
            raise Invalid(_("This is not a cursor that this list gave."), "cursor")
        names, later = [name.lstrip("-") for name in order], Q()
        for n, name in enumerate(names):
            later |= Q(
                **dict(zip(names[:n], last, strict=False)), **{f"{name}__{'gt' if name == order[n] else 'lt'}": last[n]}
            )
        rows = rows.filter(later)
    return list(rows.order_by(*order)[: paging.limit + 1])


def page_of(
    found: Sequence[_M], paging: Paging, describe: Callable[[Sequence[_M]], Any], order: Sequence[str] = ("id",)
) -> HttpResponse:
    shown, more = found[: paging.limit], len(found) > paging.limit
    cursor = ".".join(str(getattr(shown[-1], name.lstrip("-"))) for name in order) if more else None
    return reply({"items": list(describe(shown)), "next": cursor})


def paged(
    rows: QuerySet[_M], paging: Paging, describe: Callable[[Sequence[_M]], Any], order: Sequence[str] = ("id",)
) -> HttpResponse:
    return page_of(rows_after(rows, paging, order), paging, describe, order)
