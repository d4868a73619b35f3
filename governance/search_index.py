"""Keeps the search index: follows names, claims and observations by id, away from the write path."""

from governance.change import GOVERNOR, Change, locked
from graph import rows
from graph.models import Base, Claim, Observation
from graph.search import index
from graph.search.documents import any_after, holders_by_key, stretch, texts_of


def is_behind(base: Base) -> bool:
    return any_after(base.pk, base.searchable_to)


def index_next(base_id: int) -> bool:
    """Indexes the oldest records that wait, and says whether more do."""
    if not is_behind(rows.select(Base, "chain_id", [base_id])[0]):
        return False
    # They are read under the lock, so that a text cannot be erased between its reading and its indexing.
    with locked(base_id, GOVERNOR) as change:
        records, more = stretch(base_id, change.base.searchable_to)
        if records:
            index.add(base_id, holders_by_key(records))
            change.base.searchable_to = max(record.id for record in records)
            rows.update(Base, [change.base], ["searchable_to"])
    return more


def forget(change: Change, observation: Observation) -> None:
    """Takes its text and its claims' values out of the index. Call it in the change that blanks them, beforehand."""
    texts = texts_of(observation, rows.select(Claim, "observation_id", [observation.id]))
    index.remove(change.setup.id, holders_by_key(text for text in texts if text.id <= change.base.searchable_to))
