import os
from argparse import ArgumentParser
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from tqdm import tqdm

from config.database import scratch_copy
from config.management.base import RatifactCommand, printable
from governance.configuring import ensure_base
from governance.explanations import REASONS, RULES
from governance.importing import Summary, import_rows
from governance.jsonl import Row, read_rows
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
    help = "Import JSON Lines files through the write gate, as one import."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("base", help="created if it is missing")
        parser.add_argument("files", nargs="+", type=Path, metavar="file")
        parser.add_argument("--dry-run", action="store_true", help="show what would happen, and change nothing")

    def handle(self, *args: Any, base: str, files: list[Path], dry_run: bool, **options: Any) -> None:
        for path in files:
            if path.is_dir() or not os.access(path, os.R_OK):
                raise CommandError(f"{path} is not a file that can be read. Nothing was loaded.")
        size = sum(path.stat().st_size for path in files)
        # `disable=None` shows the bar only on a terminal.
        bar = tqdm(total=size, unit="B", unit_scale=True, leave=False, disable=None)

        def on_row(row: Row, refusal: Refusal | None) -> None:
            bar.update(row.size)
            if refusal:
                with bar.external_write_mode():
                    self.stderr.write(f"{row.place}: {printable(str(refusal))}")

        with scratch_copy(base) if dry_run else nullcontext(), bar:
            caller = Caller(ensure_base(base, LOADER), LOADER)
            name = printable(", ".join(path.name for path in files))
            summary = import_rows(caller, name, chain.from_iterable(map(read_rows, files)), on_row=on_row)
        self._report(summary, base)
        if dry_run:
            self.stdout.write("This was a dry run: nothing was changed.")
        if summary.refused:
            raise CommandError("Some rows were refused. Mend them and load the file again: the others will not double.")

    def _report(self, summary: Summary, base: str) -> None:
        say = self.stdout.write
        say(f"Rows: {summary.recorded:,} recorded, {summary.repeated:,} already loaded, {summary.refused:,} refused")
        for status, heading in _HEADINGS.items():
            if counts := summary.claims.get(status):
                say(f"Claims {heading}: {counts.total():,}")
                for code, count in counts.most_common():
                    if code:
                        say(f"  {count:>9,}  {code:18} {RULES.get(code) or REASONS[code]}")
        cards = ", ".join(f"{count:,} {kind}" for kind, count in summary.open_cards.items())
        say(f"Cards open in {base}: {cards or 'none'}")
        if "cardinality" in summary.open_cards:
            say("Answer the cardinality cards first: until then, facts that met another value are served as contested.")
