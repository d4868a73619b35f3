from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import InterfaceError, OperationalError

from config.database import migrate_if_needed
from governance.writers import NoTurn
from graph.errors import Refusal


class RatifactCommand(BaseCommand):
    """Prepares its own database, and reports a refusal as one line."""

    # Django's checks import every page and endpoint, which no command needs. The tests run them.
    requires_system_checks: list[str] = []
    migrates_first = True
    suppressed_base_arguments = {
        "--version",
        "-v",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.migrates_first:
                migrate_if_needed()
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
        except (OperationalError, InterfaceError, NoTurn) as error:
            raise CommandError("The database failed: " + str(error).partition("\n")[0]) from error


def printable(text: str) -> str:
    """A row's own words must not drive the terminal."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)
