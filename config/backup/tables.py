"""Reads and fills any table, in values that are the same on both databases. Names in SQL come from models alone."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.migrations.loader import MigrationLoader
from django.db.models.functions import Cast
from pydantic import TypeAdapter

from graph.errors import Invalid
from graph.rows import query

Migration = tuple[str, str]
# Both drivers take these as they are. A document travels as its text, which keeps JSON's null apart from SQL's.
_PLAIN = {
    models.BooleanField: bool,
    models.IntegerField: int,
    models.FloatField: float,
    models.CharField: str,
    models.TextField: str,
    models.JSONField: str,
}
_ROWS_A_FETCH = 200


def _plain_type(field: "models.Field[Any, Any]") -> type | None:
    if isinstance(field, models.ForeignKey):
        return _plain_type(field.target_field)
    return next((plain for kind, plain in _PLAIN.items() if isinstance(field, kind)), None)


class Table:
    def __init__(self, model: type[models.Model]) -> None:
        self._model, self.name = model, model._meta.db_table
        self._fields = {str(field.column): field for field in model._meta.concrete_fields}
        self.columns = list(self._fields)

    def read(self) -> Iterator[Sequence[Any]]:
        values = [
            Cast(field.attname, models.TextField()) if isinstance(field, models.JSONField) else field.attname
            for field in self._fields.values()
        ]
        return self._model._base_manager.order_by("pk").values_list(*values).iterator(_ROWS_A_FETCH)

    def fill(self, columns: Sequence[str], lines: Iterable[bytes]) -> None:
        """Each line is a JSON array of values for those columns."""
        fields, quote = [self._fields[column] for column in columns], connection.ops.quote_name
        target = f"{quote(self.name)} ({', '.join(quote(str(field.column)) for field in fields)})"
        with connection.cursor() as cursor, connection.wrap_database_errors:
            if connection.vendor == "postgresql":
                with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                    for row in _parsed(fields, lines):
                        copy.write_row(row)
            else:
                # Django's own `executemany` keeps every row in memory until the last is in.
                insert = f"INSERT INTO {target} VALUES ({', '.join('?' * len(fields))})"
                connection.connection.executemany(insert, _parsed(fields, lines))

    def last_id(self) -> int | None:
        """Starting again from the highest id would give a deleted row's id, and so its history, to a new one."""
        if not (key := self._model._meta.auto_field):
            return None
        if connection.vendor == "postgresql":
            found = query("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", [self.name, key.column])
        else:
            found = query("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [self.name])
        last: int | None = found[0][0]
        return last

    def issue_ids_after(self, last_id: int | None) -> None:
        if not (last_id and (key := self._model._meta.auto_field)):
            return
        if connection.vendor == "postgresql":
            query("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [self.name, key.column, last_id])
        else:
            query("DELETE FROM sqlite_sequence WHERE name = %s", [self.name])
            query("INSERT INTO sqlite_sequence VALUES (%s, %s)", [self.name, last_id])


def _parsed(fields: Sequence["models.Field[Any, Any]"], lines: Iterable[bytes]) -> Iterator[list[Any]]:
    """SQLite would store a value of any type, so the types are checked here."""
    types = tuple((_plain_type(field) or str) | None for field in fields)
    shape: TypeAdapter[tuple[Any, ...]] = TypeAdapter(tuple[types], config={"strict": True})  # type: ignore[valid-type]  # known only at run time
    # The rows of one change share their times.
    preparers = [
        (place, lru_cache(partial(field.get_db_prep_save, connection=connections[DEFAULT_DB_ALIAS])))
        for place, field in enumerate(fields)
        if not _plain_type(field)
    ]
    for line in lines:
        row = list(shape.validate_json(line))
        for place, prepare in preparers:
            row[place] = prepare(row[place])
        yield row


def tables_after(migrations: Sequence[Migration]) -> dict[str, Table]:
    """Every table as those migrations leave it, whatever this release's models have become since."""
    loader = MigrationLoader(None)
    if unknown := [".".join(migration) for migration in migrations if migration not in loader.graph.nodes]:
        raise Invalid(f"The data is from a newer release, with the migration {unknown[0]}. Upgrade Ratifact.")
    apps = loader.project_state(list(migrations)).apps
    stored = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    return {table.name: table for table in map(Table, stored)}
