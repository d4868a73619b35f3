from argparse import ArgumentParser
from contextlib import nullcontext
from math import inf
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from tqdm import tqdm

from config.management.arguments import require_readable
from config.management.base import RatifactCommand, printable
from config.management.load_report import about_file, about_import
from config.scratch import rolled_back, scratch_copy
from governance.inputs import validated
from governance.intake.files import read_files
from governance.intake.importing import import_rows
from governance.intake.loading import Loading, Options
from governance.intake.row import Row
from governance.setup.configuring import ensure_base
from graph.access import Caller
from graph.errors import Refusal
from ledger.models import Actor, ActorKind

LOADER = Actor(ActorKind.AGENT, "ratifact load")
SMALL_BYTES = 64_000


class Command(RatifactCommand):
    help = "Import JSON Lines, CSV, TSV, .xlsx, mail, text and Markdown files through the write gate, as one import."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("base", help="created if it is missing")
        parser.add_argument("files", nargs="+", type=Path, metavar="file")
        parser.add_argument("--dry-run", action="store_true", help="show what would happen, and change nothing")
        for name, option in Options.model_fields.items():
            action = "store_true" if option.annotation is bool else "store"
            parser.add_argument(f"--{name.replace('_', '-')}", action=action, help=option.description)

    def handle(self, *args: Any, base: str, files: list[Path], dry_run: bool, **given: Any) -> None:
        options = validated(Options, {name: given[name] for name in Options.model_fields})
        require_readable(*files)
        if options.complete and len(files) > 1:
            raise CommandError("--complete takes one file, which holds all of its source's rows.")
        # `disable=None` shows the bar only on a terminal.
        bar = tqdm(unit=" rows", unit_scale=True, leave=False, disable=None)

        def on_row(row: Row, refusal: Refusal | None) -> None:
            bar.update()
            if refusal:
                with bar.external_write_mode():
                    self.stderr.write(printable(f"{row.place}: {refusal}"))

        is_small = sum(path.stat().st_size if path.is_file() else inf for path in files) <= SMALL_BYTES
        # However small a complete file is, it can withdraw all of a large source.
        rehearsal = rolled_back() if is_small and not options.complete else scratch_copy(base)
        with rehearsal if dry_run else nullcontext(), bar:
            caller = Caller(ensure_base(base, LOADER), LOADER)
            loadings = {path: Loading(caller, printable(str(path)), options) for path in files}
            name = printable(", ".join(path.name for path in files))
            summary = import_rows(caller, name, *read_files(loadings), on_row=on_row)
        for loading in loadings.values():
            summary.repeated += loading.report.values["unchanged"]
            if loading.report.sources:
                self.stdout.write("\n".join(about_file(loading.name, loading.report)))
        self.stdout.write("\n".join(about_import(summary, base)))
        if dry_run:
            self.stdout.write("This was a dry run: nothing was changed.")
        elif summary.id:
            self.stdout.write(
                f"Import {summary.id}: in Review, a standing rule can accept it, or a retraction undo it."
            )
        if summary.refused:
            raise CommandError("Some rows were refused. Mend them and load the file again: the others will not double.")
