"""Sources and predicates that appear before anyone has declared them. They get no authority and no type."""

from collections.abc import Iterable

from simple_history.utils import bulk_create_with_history

from governance.change import Change
from governance.gate.interpreting import Reading
from graph.models import Predicate, Source
from graph.models.setup import EDITORS
from graph.text import fold, fold_identifier


def create_sources(change: Change, keys: Iterable[str], *, hand_entered: bool = False) -> None:
    missing: dict[str, Source] = {}
    for key in dict.fromkeys(keys):
        if not change.setup.source(key):
            missing.setdefault(fold(key), Source(base_id=change.setup.id, key=key, hand_entered=hand_entered))
    _create(change, "sources", list(missing.values()))


def editors_source(change: Change) -> Source:
    create_sources(change, [EDITORS])
    source = change.setup.source(EDITORS)
    assert source
    return source


def create_predicates(change: Change, readings: list[Reading]) -> None:
    """Also points each reading at its saved predicate."""
    missing: dict[str, Predicate] = {}
    for reading in readings:
        reading.predicate = missing.setdefault(fold_identifier(reading.predicate.name), reading.predicate)
    _create(change, "predicates", list(missing.values()))
    for reading in readings:
        reading.predicate = change.setup.predicate(reading.predicate.name) or reading.predicate


def _create(change: Change, what: str, missing: list[Source] | list[Predicate]) -> None:
    if missing:
        bulk_create_with_history(
            missing, type(missing[0]), default_change_reason=f"First used by {change.actor.name}"[:100]
        )
        change.record("introduce", {what: [str(row) for row in missing]})
        change.reload_setup()
