from pathlib import Path
from zipfile import ZipFile

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from tqdm import tqdm

from config.backup.archive import Contents, Manifest, open_archive, read_lines
from config.backup.secret_key import store_secret_key
from config.backup.tables import Migration, Table, tables_after
from config.database import migrate, schema_lock
from config.ledgers import Findings, check_ledgers
from config.pulse import DEAD_AFTER, living
from governance.models import Pulse, RateWindow
from graph.errors import Clash, Invalid
from graph.rows import query

# Any command fills these, by migrating.
_BOOKKEEPING = {"auth_permission", "django_content_type", "django_migrations"}
# A server leaves these even if nobody has used it.
_TRACES = {Pulse._meta.db_table, RateWindow._meta.db_table}


def restore(path: Path, *, despite_damage: bool = False) -> tuple[Manifest, Findings]:
    """One transaction builds the tables as the backup knew them, fills them, and migrates them to this release."""
    with open_archive(path) as (archive, manifest):
        tables = _tables_of(manifest)
        # SQLite can change tables within a transaction only if its checks of keys were off before it began.
        with schema_lock(), connection.constraint_checks_disabled(), transaction.atomic():
            _drop_empty_tables()
            _apply(manifest.migrations)
            for name, contents in manifest.tables.items():
                _fill(tables[name], archive, contents)
            connection.check_constraints()
            migrate()
            living().delete()  # Those processes serve the database that was backed up.
            _gather_statistics()
            findings = check_ledgers()
            if findings.damage and not despite_damage:
                raise Invalid(
                    f"The backup's ledger is damaged ({findings.damage[0]}). --despite-damage takes it as is."
                )
            if manifest.secret_key:
                store_secret_key(manifest.secret_key)
    return manifest, findings


def _tables_of(manifest: Manifest) -> dict[str, Table]:
    tables = tables_after(manifest.migrations)
    expected = {(name, *sorted(table.columns)) for name, table in tables.items()}
    found = {(name, *sorted(contents.columns)) for name, contents in manifest.tables.items()}
    if odd := expected ^ found:
        raise Invalid(f"The backup's table {min(odd)[0]} is not as its migrations make it.")
    return tables


def _drop_empty_tables() -> None:
    """An earlier command may have made them, at a later migration than the backup's."""
    introspection, quote = connection.introspection, connection.ops.quote_name
    names = {*introspection.django_table_names(), *_BOOKKEEPING} & {*introspection.table_names()}
    _refuse_data(names)
    if names and connection.vendor == "postgresql":
        # A write may have come since. Locking before the first look would stall a database that is in use.
        query(f"LOCK TABLE {', '.join(map(quote, names))}")
        _refuse_data(names)
    for name in names:
        query(connection.SchemaEditorClass.sql_delete_table % {"table": quote(name)})


def _refuse_data(names: set[str]) -> None:
    for name in sorted(names - _BOOKKEEPING - _TRACES):
        if query(f"SELECT 1 FROM {connection.ops.quote_name(name)} LIMIT 1"):
            raise Clash(f"The database already holds data, in {name}. Choose a new RATIFACT_HOME or DATABASE_URL.")
    if Pulse._meta.db_table in names and (running := living().first()):
        raise Clash(f"Stop the {running} first. A killed process counts for {DEAD_AFTER.seconds} seconds.")


def _apply(migrations: list[Migration]) -> None:
    """Unlike the command `migrate`, this leaves content types and permissions for the backup to fill."""
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    wanted = {needed for migration in migrations for needed in graph.forwards_plan(migration)}
    executor.migrate(migrations, plan=[(graph.nodes[migration], False) for migration in wanted])


def _fill(table: Table, archive: ZipFile, contents: Contents) -> None:
    lines = tqdm(read_lines(archive, table.name), table.name, contents.rows, unit=" rows", leave=False, disable=None)
    try:
        table.fill(contents.columns, lines)
        table.issue_ids_after(contents.last_id)
    except (DataError, IntegrityError, OverflowError, ValidationError, ValueError) as error:
        raise Invalid(f"A row of {table.name} does not fit: {str(error).splitlines()[0]}") from error


def _gather_statistics() -> None:
    """Until autovacuum came by, PostgreSQL would plan as if the tables were empty."""
    if connection.vendor == "postgresql":
        names = connection.introspection.django_table_names(only_existing=True)
        query(f"ANALYZE {', '.join(map(connection.ops.quote_name, names))}")
