"""Statements sent straight to the database's driver. Django's cursor costs more than SQLite takes to answer one."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections


@lru_cache(maxsize=1000)
def _for_sqlite(sql: str) -> str:
    return sql % tuple("?" * sql.replace("%%", "").count("%s"))


def _cursor_for(database: Any, sql: str) -> tuple[Any, str]:
    """Django's own cursor while it records queries, and else the driver's, after the same checks."""
    if database.force_debug_cursor or database.execute_wrappers:
        return database.cursor(), sql
    database.close_if_health_check_failed()
    database.validate_no_broken_transaction()
    if database.connection is None:
        database.ensure_connection()
    return database.connection.cursor(), _for_sqlite(sql) if database.vendor == "sqlite" else sql


def query(sql: str, parameters: Sequence[Any] = ()) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    with database.wrap_database_errors:
        cursor, sql = _cursor_for(database, sql)
        cursor.execute(sql, parameters)
        return list(cursor.fetchall()) if cursor.description else []


def execute_many(sql: str, parameters: Sequence[Sequence[Any]]) -> None:
    if len(parameters) == 1:
        query(sql, parameters[0])
        return
    database = connections[DEFAULT_DB_ALIAS]
    with database.wrap_database_errors:
        cursor, sql = _cursor_for(database, sql)
        cursor.executemany(sql, parameters)
