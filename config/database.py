"""Prepares the database for a command, and holds it still for one that reads all of it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from governance.writers import writers_turn
from graph.rows import query

_MIGRATION_LOCK = 0x52_41_54_49


def migrate() -> None:
    call_command("migrate", verbosity=0, skip_checks=True)


def migrate_if_needed() -> None:
    with schema_lock():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            migrate()


@contextmanager
def schema_lock() -> Iterator[None]:
    """Commands that start together on an empty database take turns."""
    if connection.vendor == "sqlite":
        with writers_turn():
            yield
        return
    query("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
    try:
        yield
    finally:
        query("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read sees the same moment. `atomic` would take SQLite's write lock."""
    query("BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
    try:
        yield
    finally:
        connection.rollback()
