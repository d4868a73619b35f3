"""What people's answers say about sources. Nothing that the machine decided is in it."""

from collections import defaultdict
from typing import NamedTuple

from governance.models import Ruling

LATEST_RULINGS = 50_000


class Mark(NamedTuple):
    """One source's value in one slot, which a person found right or wrong."""

    source: int
    subject: int
    predicate: int
    value: str
    right: bool
    entry: int
    claim: int
    was_fact: bool
    lost: bool
    kind: str


def read_marks(base_id: int) -> list[Mark]:
    """Oldest first. A value that was only outdated is no error, and a guess is not the source's statement."""
    rulings = Ruling.objects.of(base_id).filter(
        teaches=True, until=None, claim__doubt="", claim__ends=False, claim__retracted_by=None
    )
    where = "claim__observation__source_id", "claim__subject_id", "claim__predicate_id", "claim__value_key"
    columns = *where, "accepted", "entry_id", "claim_id", "was_fact", "lost", "claim__kind"
    marks = [*map(Mark._make, rulings.order_by("-id").values_list(*columns)[:LATEST_RULINGS])]
    # Losing to a value that has since been retracted shows nothing.
    won = {mark.entry for mark in marks if mark.right}
    latest = {mark[:4]: mark for mark in reversed(marks) if not mark.lost or mark.entry in won}
    return sorted(latest.values(), key=lambda mark: mark.entry)


def by_answer(marks: list[Mark]) -> list[list[Mark]]:
    answers = defaultdict(list)
    for mark in marks:
        answers[mark.entry].append(mark)
    return list(answers.values())


def records_from(marks: list[Mark]) -> dict[int, dict[str, list[int]]]:
    """In the form of `Source.record`."""
    records: dict[int, dict[str, list[int]]] = defaultdict(dict)
    for mark in marks:
        counts = records[mark.source].setdefault(str(mark.predicate), [0, 0])
        counts[0] += mark.right
        counts[1] += 1
    return records
