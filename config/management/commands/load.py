import os
from argparse import ArgumentParser
from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from tqdm import tqdm

from config.database import scratch_copy
from config.management.base import RatifactCommand, printable
from governance.explanations import REASONS, RULES
from governance.inputs import validated
from governance.intake.files import read_files
from governance.intake.importing import Summary, import_rows
from governance.intake.loading import Loading, Options, Report
from governance.intake.row import Row
from governance.intake.wording import how_read, read_as, warnings_about
from governance.setup.configuring import ensure_base
from graph.access import Caller
from graph.errors import Refusal
from ledger.models import Actor, ActorKind

LOADER = Actor(ActorKind.AGENT, "ratifact load")
_HEADINGS = {
    "committed": "committed",
    "pending": "waiting",
    "conflict": "in conflict",
    "superseded": "superseded by later claims",
    "rejected": "rejected",
}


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
        for path in files:
            if path.is_dir() or not os.access(path, os.R_OK):
                raise CommandError(f"{path} is not a file that can be read. Nothing was loaded.")
        if options.complete and len(files) > 1:
            raise CommandError("--complete takes one file, which holds all of its source's rows.")
        # `disable=None` shows the bar only on a terminal.
        bar = tqdm(unit=" rows", unit_scale=True, leave=False, disable=None)

        def on_row(row: Row, refusal: Refusal | None) -> None:
            bar.update()
            if refusal:
                with bar.external_write_mode():
                    self.stderr.write(printable(f"{row.place}: {refusal}"))

        with scratch_copy(base) if dry_run else nullcontext(), bar:
            caller = Caller(ensure_base(base, LOADER), LOADER)
            loadings = {path: Loading(caller, printable(str(path)), options) for path in files}
            name = printable(", ".join(path.name for path in files))
            summary = import_rows(caller, name, *read_files(loadings), on_row=on_row)
        for loading in loadings.values():
            summary.repeated += loading.report.values["unchanged"]
            if loading.report.sources:
                self._describe(loading.name, loading.report)
        self._report(summary, base)
        if dry_run:
            self.stdout.write("This was a dry run: nothing was changed.")
        elif summary.id:
            self.stdout.write(
                f"Import {summary.id}: in Review, a standing rule can accept it, or a retraction undo it."
            )
        if summary.refused:
            raise CommandError("Some rows were refused. Mend them and load the file again: the others will not double.")

    def _describe(self, name: str, report: Report) -> None:
        lines = [f"{column.heading}: {read_as(column)}" for column in report.columns if column.heading]
        if report.rows["changed"] or report.rows["unchanged"]:
            lines.append(
                f"Since the last load: {report.rows['changed']:,} changed, {report.rows['unchanged']:,} unchanged"
            )
        self.stdout.write(printable(f"{name}: {' '.join(how_read(report))}"))
        for line in (*lines, *warnings_about(report)):
            self.stdout.write(f"  {printable(line)}")

    def _report(self, summary: Summary, base: str) -> None:
        say = self.stdout.write
        taken = f"{summary.recorded:,} recorded, {summary.repeated:,} already loaded, {summary.refused:,} refused"
        say(f"Observations: {taken}")
        if summary.retracted:
            say(
                f"  {summary.retracted:,} of those already loaded were retracted or erased, and still do not count. "
                "Undo the retraction in Review, or load them with new refs or under another source."
            )
        for status, heading in _HEADINGS.items():
            if counts := Counter(summary.claims.get(status)):
                say(f"Claims {heading}: {counts.total():,}")
                for code, count in counts.most_common():
                    if code:
                        say(f"  {count:>9,}  {code:18} {RULES.get(code) or REASONS[code]}")
        cards = ", ".join(f"{count:,} {kind}" for kind, count in summary.open_cards.items())
        say(f"Cards open in {base}: {cards or 'none'}")
        if "cardinality" in summary.open_cards:
            say("Answer the cardinality cards first: until then, facts that met another value are served as contested.")
