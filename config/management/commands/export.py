import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from config.management.arguments import base_named
from config.management.base import RatifactCommand
from governance.inputs import validated
from governance.outside.departing import ExportIn, record_export
from graph.access import Caller
from graph.exports import FORMATS, stream
from graph.models import Role
from graph.setup import setup_of
from ledger.models import Actor, ActorKind

EXPORTER = Actor(ActorKind.AGENT, "ratifact export")


class Command(RatifactCommand):
    help = "Write a base's facts with their evidence, and record that they left."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("base")
        parser.add_argument("--format", choices=FORMATS, default="jsonl", help="default: jsonl")
        parser.add_argument("--entity", action="append", metavar="ID", help="only this entity's facts; may be repeated")
        parser.add_argument("--output", type=Path, metavar="FILE", help="a new file (default: standard output)")

    def handle(self, *args: Any, base: str, entity: list[str] | None, output: Path | None, **options: Any) -> None:
        found = base_named(base)
        if output and (output.exists() or not os.access(output.parent, os.W_OK)):
            raise CommandError(f"{output} exists, or cannot be created. Nothing was exported.")
        caller = Caller(setup_of(found), EXPORTER, Role.VIEWER)
        export = record_export(caller, validated(ExportIn, {"format": options["format"], "entities": entity}))
        try:
            with open(output or sys.stdout.fileno(), "xb", closefd=bool(output)) as file:
                file.writelines(stream(caller, export))
        except OSError as error:
            raise CommandError(f"Export {export.id} was not written in full: {error}") from error
        self.stderr.write(f"Recorded as export {export.id}.", style_func=str)
