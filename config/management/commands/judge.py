import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from config.management.arguments import require_readable
from config.management.base import RatifactCommand, printable
from governance.endpoint.client import configured_endpoint
from governance.governor.pair_files import PairFiles
from governance.identity.referee import Referee
from governance.identity.terms import Case, Opinion, Schema

_BATCH = 200


class Command(RatifactCommand):
    help = "Show what the governor would do with pairs of entities. It needs no base, and changes nothing."
    migrates_first = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "pairs", type=Path, help='JSON Lines: {"id", "left", "right"}; a side is {"name", "type", "facts"}'
        )
        parser.add_argument(
            "--teach", type=Path, metavar="ANSWERS", help='pairs with "same", taken as earlier decisions'
        )

    def handle(self, *args: Any, pairs: Path, teach: Path | None, **options: Any) -> None:
        require_readable(pairs, teach)
        files = PairFiles()
        rows, answers = files.cases(pairs), files.answers(teach) if teach else []
        for place, refusal in files.problems:
            self.stderr.write(f"{place}: {printable(str(refusal))}")
        if teach and not answers:
            self.stderr.write(f'{teach} teaches nothing: no row has "same" as true or false.')
        if not rows and not files.problems:
            self.stderr.write(f"{pairs} holds no pairs.")
        escapes = sys.stdout.encoding.lower() != "utf-8"
        opinions = self._judge(Referee(files.sample, Schema(), answers), [case for _, case in rows])
        for (pair_id, _), opinion in zip(rows, opinions, strict=True):
            outcome = opinion.action if opinion.applies else "ask"
            line = {"id": pair_id, "outcome": outcome, "confidence": round(opinion.confidence, 3)}
            self.stdout.write(json.dumps(line | {"reason": printable(opinion.reason)}, ensure_ascii=escapes))
        if files.problems:
            raise CommandError("Some rows could not be read. The others were used.")

    def _judge(self, referee: Referee, cases: list[Case]) -> list[Opinion]:
        opinions = [
            one for start in range(0, len(cases), _BATCH) for one in referee.judge(cases[start : start + _BATCH])
        ]
        if endpoint := configured_endpoint():
            from governance.adjudication.dry_run import DryRun  # slow to import

            run = DryRun(endpoint, referee, warn=self.stderr.write)
            run.improve(cases, opinions)
            self.stderr.write(str(run.client.meter))
        return opinions
