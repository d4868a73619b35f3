"""Set-wise reads and writes past the ORM, whose cost per query and per row would dominate the write path.

Rows are ordinary model instances. Only table and column names from model metadata are put into SQL text.
"""

import json
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any, TypeVar

from django.db import connection, models
from django.db.models.base import ModelState
from pydantic_core import to_json

from graph.driver import execute_many
from graph.driver import query as query

_M = TypeVar("_M", bound=models.Model)
_Convert = Callable[[Any], Any]


@dataclass(frozen=True, eq=False)
class _Table:
    name: str
    key: str
    types: dict[str, str]
    nullable: list[str]
    defaults: dict[str, Any]
    readers: dict[str, _Convert]
    writers: dict[str, _Convert]
    postgres: bool


@lru_cache(maxsize=64)
def _write_time(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(" ")[:-6]


def _read_json(stored: str) -> Any:
    return [] if stored == "[]" else json.loads(stored)


def _write_json(value: Any) -> str:
    return "[]" if value == [] else to_json(value).decode()


@cache
def _table(model: type[models.Model]) -> _Table:
    fields = model._meta.concrete_fields
    postgres = connection.vendor == "postgresql"
    times = [f.attname for f in fields if isinstance(f, models.DateTimeField) and not postgres]
    documents = [f.attname for f in fields if isinstance(f, models.JSONField)]
    flags = [f.attname for f in fields if isinstance(f, models.BooleanField) and not postgres]
    return _Table(
        name=f'"{model._meta.db_table}"',
        key=model._meta.pk.attname,
        types={f.attname: f.cast_db_type(connection) or "" for f in fields},
        nullable=[f.attname for f in fields if f.null],
        defaults={f.attname: f.get_default() for f in fields},
        readers={**dict.fromkeys(times, datetime.fromisoformat), **dict.fromkeys(documents, _read_json)},
        writers={
            **dict.fromkeys(flags, int),
            **dict.fromkeys(times, _write_time),
            **dict.fromkeys(documents, _write_json),
        },
        postgres=postgres,
    )


def _instance(model: type[_M], values: dict[str, Any]) -> _M:
    row = object.__new__(model)
    values["_state"] = ModelState()
    row.__dict__ = values
    return row


def new(model: type[_M], values: dict[str, Any]) -> _M:
    """An unsaved row. Foreign keys are given by id, and a default list is shared, so never change one in place."""
    return _instance(model, _table(model).defaults | values)


def array_of(values: Iterable[int] | Iterable[str]) -> str:
    """A PostgreSQL array of numbers, or of text with no control character. The driver is slow to write a long one."""
    return "{" + to_json(list(values)).decode()[1:-1] + "}"


def members_of(values: Collection[int] | Collection[str], kind: str = "bigint") -> tuple[str, Any]:
    """A subquery that yields the values, and its one parameter, so that no limit on parameters is ever met."""
    if connection.vendor == "postgresql":
        return f"SELECT unnest(%s::{kind}[])", array_of(values) if kind == "bigint" else list(values)
    return "SELECT value FROM json_each(%s) k", _write_json(list(values))


@cache
def _selection(
    model: type[models.Model], only: str, by: str, single: bool, condition: str, lock: bool, first: str
) -> tuple[str, list[str], list[tuple[str, _Convert]]]:
    """The statement, its columns, and those of them that need reading."""
    table = _table(model)
    columns = only.split() or [*table.types]
    readers = [(name, read) for name, read in table.readers.items() if name in columns]
    return _select_sql(table, columns, by.split(), single, condition, lock, first), columns, readers


def _select_sql(
    table: _Table, columns: list[str], by: list[str], single: bool, condition: str, lock: bool, first: str
) -> str:
    # As text with its offset, a time on SQLite skips Django's slower converter.
    offset = {column: " || '+00:00'" for column, read in table.readers.items() if read != _read_json}
    select = "SELECT " + ", ".join(f't."{column}"{offset.get(column, "")}' for column in columns)
    if single:
        sought = ["%s"] * len(by)
    elif table.postgres:
        sought = [f"(k.value->>{n})::{table.types[column]}" for n, column in enumerate(by)]
    else:
        sought = [f"json_extract(k.value, '$[{n}]')" for n in range(len(by))]
    where = " AND ".join([*(f't."{c}" = {s}' for c, s in zip(by, sought, strict=True)), *filter(None, [condition])])
    matching = f"FROM {table.name} t WHERE {where} {first}"
    if single:
        return f"{select} {matching}" + (" FOR NO KEY UPDATE" if lock and table.postgres else "")
    # CROSS JOIN and OFFSET 0 pin each planner to one index probe a key, whatever its statistics say.
    if table.postgres:
        return f"{select} FROM json_array_elements(%s) k, LATERAL (SELECT * {matching} OFFSET 0) t"
    joined = f"t.rowid IN (SELECT t.rowid {matching})" if first else where
    return f"{select} FROM json_each(%s) k CROSS JOIN {table.name} t WHERE {joined}"


def select(
    model: type[_M],
    by: str,
    keys: Iterable[Any],
    *,
    only: str = "",
    condition: str = "",
    lock: bool = False,
    first: str = "",
) -> list[_M]:
    """The rows that match any key. With several columns in `by`, apart by spaces, each key is a tuple.

    `first` bounds the rows of each key, as in "LIMIT 5".
    """
    if not (distinct := set(keys)):
        return []
    sought = list(distinct) if " " in by else [(key,) for key in distinct]
    single = len(sought) == 1
    sql, columns, readers = _selection(model, only, by, single, condition, lock, first)
    found = []
    for stored in query(sql, sought[0] if single else [_write_json(sought)]):
        values = dict(zip(columns, stored, strict=False))
        for name, read in readers:
            if values[name] is not None:
                values[name] = read(values[name])
        found.append(_instance(model, values))
    return found


def get(model: type[_M], by: str, key: Any, *, lock: bool = False) -> _M | None:
    return next(iter(select(model, by, [key], lock=lock)), None)


def _values(table: _Table, rows: Iterable[models.Model], names: Sequence[str]) -> list[list[Any]]:
    """Each row's values, as the driver takes them."""
    values = [*map(list, map(itemgetter(*names), map(vars, rows)))]
    for place, write in _writers(table, tuple(names)):
        for row in values:
            if row[place] is not None:
                row[place] = write(row[place])
    return values


@cache
def _writers(table: _Table, names: tuple[str, ...]) -> list[tuple[int, _Convert]]:
    return [(place, table.writers[name]) for place, name in enumerate(names) if name in table.writers]


@cache
def _insertion(table: _Table, unused: tuple[str, ...]) -> tuple[str, str, list[str]]:
    """The statements for INSERT and for COPY, and their columns."""
    names = [name for name in table.types if name not in unused]
    target = table.name + " (" + ", ".join(f'"{name}"' for name in names) + ")"
    return f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(names))})", f"COPY {target} FROM STDIN", names


def insert(model: type[_M], rows: Collection[_M]) -> None:
    if not rows:
        return
    table, unused = _table(model), _table(model).nullable
    # The drivers are slow to bind None, so a column with nothing else is left out.
    for row in map(vars, rows):
        unused = [name for name in unused if row[name] is None]
    statement, copying, names = _insertion(table, tuple(unused))
    if table.postgres and len(rows) > 1:
        with connection.cursor() as cursor, connection.wrap_database_errors, cursor.copy(copying) as copy:
            for values in _values(table, rows, names):
                copy.write_row(values)
    else:
        execute_many(statement, _values(table, rows, names))


def update(model: type[_M], rows: Collection[_M], columns: Sequence[str]) -> None:
    if not rows:
        return
    table = _table(model)
    key, picked = f'"{table.key}"', [*columns, table.key]
    if table.postgres and len(rows) > 1:
        assignments = ", ".join(f'"{column}" = r."{column}"' for column in columns)
        changes = f"json_populate_recordset(NULL::{table.name}, %s) r"
        records = _write_json([{column: row.__dict__[column] for column in picked} for row in rows])
        # Listing the ids keeps a hash join from reading the whole table.
        ids = array_of(row.pk for row in rows)
        query(
            f"UPDATE {table.name} t SET {assignments} FROM {changes} WHERE t.{key} = r.{key} AND t.{key} = ANY(%s)",
            [records, ids],
        )
        return
    sql = f"UPDATE {table.name} SET " + ", ".join(f'"{column}" = %s' for column in columns) + f" WHERE {key} = %s"
    execute_many(sql, _values(table, rows, picked))


def delete(model: type[models.Model], ids: Collection[int]) -> None:
    if ids:
        subquery, parameter = members_of(ids)
        query(f"DELETE FROM {_table(model).name} WHERE id IN ({subquery})", [parameter])
