"""Checks every base's ledger, and words the result for an operator."""

from collections.abc import Sequence
from typing import NamedTuple

from graph.models import Base
from ledger.chain import find_damage
from ledger.models import Chain

# A base's slug, with the length and the last hash that its ledger once had.
Head = tuple[str, tuple[int, str]]


class Findings(NamedTuple):
    intact: list[str]
    damage: list[str]


def check_ledgers(earlier_heads: Sequence[Head] = ()) -> Findings:
    slugs = dict(Base.objects.values_list("pk", "slug"))
    intact, damage = [], [f"{slug}: the base is gone" for slug, _ in earlier_heads if slug not in slugs.values()]
    for chain in Chain.objects.order_by("id"):
        slug = slugs.get(chain.id, f"ledger-{chain.id}")
        found = find_damage(chain, earlier_heads=[head for of, head in earlier_heads if of == slug])
        if problems := [f"{slug}: {problem}" for problem in found]:
            damage += problems
        else:
            intact.append(f"{slug}: {chain.length:,} entries intact, head {slug}:{chain}")
    return Findings(intact, damage)
