"""Lists, a page at a time."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from django.db.models import Model, Q, QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from graph.api.common import is_number, reply
from graph.errors import Invalid

_T = TypeVar("_T")
_M = TypeVar("_M", bound=Model)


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
