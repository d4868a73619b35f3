"""Queries by a list of ids, compiled once for each reader. The ORM is far slower to build one than to run it."""

from collections import namedtuple
from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from graph import rows
from graph.access import Caller
from graph.visibility import Sight

_BLANK = object()
Run = Callable[[Caller, Collection[int]], list[Any]]


def prepared(build: Callable[[Sight, RawSQL], QuerySet[Any, Any]]) -> Run:
    """`build` is given a stand-in for the ids, and ends with `values_list`. The rows come as named tuples."""

    @lru_cache(maxsize=1000)
    def compiled(sight: Sight) -> Callable[[Any], list[Any]]:
        compiler = build(sight, RawSQL(rows.members_of([])[0], [_BLANK])).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([expression for expression, *_ in compiler.select])
        row = namedtuple("row", [name for *_, name in compiler.select])  # type: ignore[misc]  # named at run time

        def run(ids: Any) -> list[Any]:
            found = rows.query(sql, [ids if parameter is _BLANK else parameter for parameter in parameters])
            return [*map(row._make, compiler.apply_converters(found, converters))]

        return run

    return lambda caller, ids: (
        compiled(Sight(caller.sees_pending, caller.token_id))(rows.members_of(ids)[1]) if ids else []
    )
