"""Lets a dry run write, and leaves no trace of it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.conf import settings
from django.db import connection, transaction

from governance.writers import writers_turn
from graph.models import Base, Record
from graph.models.scoped import id_range
from ledger.models import Entry


@contextmanager
def rolled_back() -> Iterator[None]:
    """For a dry run so short that writers can wait for it, as they do for a batch."""
    with writers_turn(), transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def scratch_copy(slug: str) -> Iterator[None]:
    """A rolled-back transaction would hold the base's lock, and so stop its writers, for the whole run."""
    try:
        with _temporary_tables(slug) if connection.vendor == "postgresql" else _temporary_file():
            yield
    finally:
        connection.close()


@contextmanager
def _temporary_file() -> Iterator[None]:
    real = connection.settings_dict["NAME"]
    with TemporaryDirectory(dir=settings.HOME, prefix="dry-run-") as folder:
        connection.ensure_connection()
        with closing(sqlite3.connect(copy := Path(folder, "copy.sqlite3"))) as target:
            connection.connection.backup(target)
        connection.close()
        connection.settings_dict["NAME"] = str(copy)
        try:
            yield
        finally:
            connection.settings_dict["NAME"] = real


@contextmanager
def _temporary_tables(slug: str) -> Iterator[None]:
    """PostgreSQL finds a session's temporary table before the real one of the same name."""
    base = Base.objects.filter(slug=slug).first()
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_schema()")
        schema = connection.ops.quote_name(cursor.fetchone()[0])
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ")
        for model in (m for app in ("ledger", "graph", "governance") for m in apps.get_app_config(app).get_models()):
            table, key = model._meta.db_table, model._meta.pk.column
            only_this_base = "WHERE id BETWEEN %s AND %s" if issubclass(model, Record | Entry) else ""
            cursor.execute(f"CREATE TEMPORARY TABLE {table} (LIKE {schema}.{table} INCLUDING ALL)")
            cursor.execute(
                f"INSERT INTO {table} SELECT * FROM {schema}.{table} {only_this_base}",
                id_range(base.pk if base else 0) if only_this_base else [],
            )
            cursor.execute(
                f"SELECT setval(pg_get_serial_sequence(%s, %s), max({key})) FROM {table}", [f"pg_temp.{table}", key]
            )
        cursor.execute("COMMIT")
    yield
