import re
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management.base import CommandError

from config.ledgers import Head, check_ledgers
from config.management.base import RatifactCommand


def _head(written: str) -> Head:
    if not (found := re.fullmatch(r"([\w-]+):(\d+):([0-9a-f]{64})", written)):
        raise ArgumentTypeError("give a head as an earlier run printed it: BASE:LENGTH:HASH")
    return found[1], (int(found[2]), found[3])


class Command(RatifactCommand):
    help = "Check every ledger for edits, gaps and truncation."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--head",
            type=_head,
            action="append",
            default=[],
            help="a head that an earlier run printed; may be repeated",
        )

    def handle(self, *args: Any, head: list[Head], **options: Any) -> None:
        findings = check_ledgers(head)
        for line in findings.intact:
            self.stdout.write(line)
        if findings.damage:
            raise CommandError("\n".join(["The ledger is damaged.", *findings.damage]))
        if not findings.intact:
            self.stdout.write("There is no base yet, so no ledger to check.")
