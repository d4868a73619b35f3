import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from config.backup.saving import back_up
from config.management.base import RatifactCommand


class Command(RatifactCommand):
    help = "Write every base and account to one file, while the server runs."
    migrates_first = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, such as ratifact.zip")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if os.path.lexists(file):
            raise CommandError(f"{file} exists. Choose another name: a backup replaces nothing.")
        try:
            manifest = back_up(file)
        except OSError as error:
            raise CommandError(f"{file} could not be written: {error.strerror}.") from error
        self.stdout.write(f"Backed up {manifest.rows:,} rows to {file}. It holds secrets, so keep it private.")
