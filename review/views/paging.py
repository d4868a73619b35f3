from collections.abc import Sequence
from operator import attrgetter
from typing import TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest

from graph.api.paging import Paging, rows_after

_M = TypeVar("_M", bound=Model)


def newest_of(request: HttpRequest, parts: Sequence[QuerySet[_M]], column: str, size: int) -> tuple[list[_M], str]:
    """The page after the request's cursor, and the cursor that follows it if there is more.

    A list may come in several parts, each a range of an index, where one query for them all would be a scan.
    """
    paging = Paging(limit=size, cursor=request.GET.get("after", ""))
    found = [row for part in parts for row in rows_after(part, paging, [f"-{column}"])]
    found.sort(key=attrgetter(column), reverse=True)
    return found[:size], str(getattr(found[size - 1], column)) if len(found) > size else ""
