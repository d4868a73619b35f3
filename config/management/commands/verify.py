import re
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management.base import CommandError

from config.management.base import RatifactCommand
from graph.models import Base
from ledger.chain import find_damage
from ledger.models import Chain


def _head(written: str) -> tuple[str, tuple[int, str]]:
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

    def handle(self, *args: Any, head: list[tuple[str, tuple[int, str]]], **options: Any) -> None:
        slugs = dict(Base.objects.values_list("pk", "slug"))
        damage = [f"{slug}: the base is gone" for slug, _ in head if slug not in slugs.values()]
        for chain in Chain.objects.order_by("id"):
            slug = slugs.get(chain.id, f"ledger-{chain.id}")
            found = find_damage(chain, earlier_heads=[earlier for of, earlier in head if of == slug])
            if problems := [f"{slug}: {problem}" for problem in found]:
                damage += problems
            else:
                self.stdout.write(f"{slug}: {chain.length:,} entries intact, head {slug}:{chain}")
        if damage:
            raise CommandError("\n".join(["The ledger is damaged.", *damage]))
        if not slugs:
            self.stdout.write("There is no base yet, so no ledger to check.")
