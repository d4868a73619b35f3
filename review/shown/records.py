"""Each source's record as the overview shows it. The set-up holds them all, so this makes no query."""

from dataclasses import dataclass

from graph.models import Predicate, Source
from graph.setup import Setup
from graph.text import fold


@dataclass(frozen=True, slots=True)
class Score:
    name: str
    right: int
    checked: int

    @property
    def wrong(self) -> int:
        return self.checked - self.right


@dataclass(frozen=True, slots=True)
class ShownRecord:
    source: Source
    total: Score
    # The most checked first.
    by_predicate: list[Score]
    shares_errors_with: list[str]


def checked_predicates(setup: Setup) -> list[Predicate]:
    ids = {int(predicate_id) for source in setup.sources.values() for predicate_id in source.record}
    return sorted((setup.predicates[predicate_id] for predicate_id in ids), key=str)


def show_records(setup: Setup, *, named: str, predicate: Predicate | None) -> list[ShownRecord]:
    """The most checked first. With a predicate, only the sources that were checked on it."""
    sources = (source for source in setup.sources.values() if fold(named) in fold(source.key))
    records = (_record(setup, source, predicate) for source in sources if not source.by_editors)
    listed = (record for record in records if record.by_predicate or not predicate)
    return sorted(listed, key=lambda record: (-record.total.checked, record.source.key))


def _record(setup: Setup, source: Source, predicate: Predicate | None) -> ShownRecord:
    scores = [
        Score(setup.predicates[int(predicate_id)].label, *counts)
        for predicate_id, counts in source.record.items()
        if not predicate or predicate.id == int(predicate_id)
    ]
    return ShownRecord(
        source,
        Score(source.key, sum(score.right for score in scores), sum(score.checked for score in scores)),
        sorted(scores, key=lambda score: (-score.checked, score.name)),
        [setup.sources[other].key for other in source.shares_errors_with],
    )
