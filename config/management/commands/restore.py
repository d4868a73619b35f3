from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.db import DatabaseError, connection

from config.backup.restoring import restore
from config.management.base import RatifactCommand, printable
from graph.errors import Refusal


class Command(RatifactCommand):
    help = "Fill an empty database, of either kind, from a backup."
    migrates_first = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="from `ratifact backup`")
        parser.add_argument("--despite-damage", action="store_true", help="even if a ledger in it does not verify")

    def handle(self, *args: Any, file: Path, despite_damage: bool, **options: Any) -> None:
        try:
            manifest, findings = restore(file, despite_damage=despite_damage)
        except (DatabaseError, OSError, Refusal) as error:
            raise CommandError(printable(f"Nothing was restored. {' '.join(str(error).split())}")) from error
        self.stdout.write(f"Restored {manifest.rows:,} rows, as they were at {manifest.taken_at:%Y-%m-%d %H:%M:%S %Z}.")
        for line in (*findings.intact, *findings.damage):
            self.stdout.write(printable(line))
        if connection.vendor != "sqlite" and (former := settings.HOME / "ratifact.sqlite3").exists():
            self.stdout.write(f"A command without DATABASE_URL still opens {former}. Delete it once the move is done.")
