"""One entity can match two that exclude each other, such as two records of one source. Then at most one is right."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from governance.identity.terms import MERGE, Case, Opinion, Profile

# How many times better its odds must be than its rival's for a merge to apply.
LEAD = 4


def _exclude(one: Profile, other: Profile) -> bool:
    return any(source in other.keys and keys.isdisjoint(other.keys[source]) for source, keys in one.keys.items())


def _odds(opinion: Opinion) -> float:
    return opinion.confidence / max(1 - opinion.confidence, 1e-6)


def without_close_calls(cases: Sequence[Case], opinions: Sequence[Opinion]) -> list[Opinion]:
    """A side that is in several cases must be the same Profile object in each."""
    suitors: dict[Profile, list[tuple[Profile, Opinion]]] = defaultdict(list)
    for case, opinion in zip(cases, opinions, strict=True):
        if opinion.action == MERGE:
            suitors[case.left].append((case.right, opinion))
            suitors[case.right].append((case.left, opinion))

    def checked(case: Case, opinion: Opinion) -> Opinion:
        if opinion.action == MERGE and opinion.applies and opinion.by != "precedent":
            for side, partner in ((case.left, case.right), (case.right, case.left)):
                for rival, its in suitors[side]:
                    if _exclude(partner, rival) and _odds(opinion) < LEAD * _odds(its):
                        reason = f"{opinion.reason.removesuffix('.')}; however, another “{rival.names[0]}” fits too."
                        return replace(opinion, applies=False, stopped_by="rival", reason=reason)
        return opinion

    return [checked(case, opinion) for case, opinion in zip(cases, opinions, strict=True)]
