from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from tqdm import tqdm

from config.backup.archive import FORMAT, Contents, Manifest, new_archive, write_manifest, write_rows
from config.backup.files import private_file
from config.backup.secret_key import stored_secret_key
from config.backup.tables import tables_after
from config.database import snapshot
from graph.errors import NotFound


def back_up(path: Path) -> Manifest:
    """Takes the database as it stands, without migrating it, so that it also serves just before an upgrade."""
    with private_file(path) as file, new_archive(file) as archive, snapshot():
        taken_at, migrations = timezone.now(), sorted(MigrationRecorder(connection).applied_migrations())
        if not migrations:
            raise NotFound(f"The database is empty. Check DATABASE_URL, and that the home is {settings.HOME}.")
        tables = {}
        for name, table in tables_after(migrations).items():
            rows = write_rows(archive, name, tqdm(table.read(), name, unit=" rows", leave=False, disable=None))
            tables[name] = Contents(columns=table.columns, rows=rows, last_id=table.last_id())
        manifest = Manifest(
            format=FORMAT,
            release=version("ratifact"),
            taken_at=taken_at,
            migrations=migrations,
            tables=tables,
            secret_key=stored_secret_key(),
        )
        write_manifest(archive, manifest)
    return manifest
