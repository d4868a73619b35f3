"""Checks of what several commands are given."""

import os
from pathlib import Path

from django.core.management.base import CommandError

from config.management.base import printable
from graph.models import Base


def base_named(given: str) -> Base:
    slug = printable(given)
    if (base := Base.objects.filter(slug=slug).first()) is None:
        raise CommandError(f"There is no base “{slug}”.")
    return base


def require_readable(*paths: Path | None) -> None:
    for path in filter(None, paths):
        if path.is_dir() or not os.access(path, os.R_OK):
            raise CommandError(f"{path} is not a file that can be read. Nothing was changed.")
