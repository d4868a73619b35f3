"""One row a term, which keeps only its newest holders: a common word costs one probe, whatever the base's size."""

from collections.abc import Collection, Mapping
from hashlib import blake2b
from typing import NamedTuple

from django.db import connection

from graph import rows
from graph.models import IDS_PER_BASE, Base, Posting
from graph.search.documents import holders_by_key, stretch

# About 250 holders. PostgreSQL would compress a longer row at each change.
HOLDERS_LENGTH = 1900
_TABLE = Posting._meta.db_table
_MERGE = f"""ON CONFLICT (id) DO UPDATE
    SET count = t.count + excluded.count, holders = substr(excluded.holders || t.holders, 1, {HOLDERS_LENGTH})"""


class Held(NamedTuple):
    total: int
    newest: list[str]


def _id_of(base_id: int, key: str) -> int:
    """Keys that collide share a row, which costs a few needless candidates and nothing else."""
    return base_id * IDS_PER_BASE + int.from_bytes(blake2b(key.encode(), digest_size=8).digest()) % IDS_PER_BASE


def _packed(holders: list[str], older: str = "") -> str:
    return " ".join([*holders, older])[:HOLDERS_LENGTH]


def _unpacked(holders: str) -> list[str]:
    """What follows the last space was cut short."""
    return holders.split(" ")[:-1]


def _by_id(base_id: int, holders: Mapping[str, list[str]]) -> dict[int, list[str]]:
    merged: dict[int, list[str]] = {}
    for key, held in holders.items():
        row_id = _id_of(base_id, key)
        merged[row_id] = merged[row_id] + held if row_id in merged else held
    return merged


def add(base_id: int, holders: Mapping[str, list[str]]) -> None:
    if not holders:
        return
    merged = _by_id(base_id, holders)
    values = [(row_id, len(merged[row_id]), _packed(merged[row_id])) for row_id in sorted(merged)]
    insert = f"INSERT INTO {_TABLE} AS t (base_id, id, count, holders)"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            columns = "unnest(%s::bigint[], %s::bigint[], %s::text[])"
            cursor.execute(
                f"{insert} SELECT {base_id:d}, * FROM {columns} {_MERGE}", [*map(list, zip(*values, strict=True))]
            )
        else:
            cursor.executemany(f"{insert} VALUES ({base_id:d}, %s, %s, %s) {_MERGE}", values)


def remove(base_id: int, holders: Mapping[str, list[str]]) -> None:
    merged = _by_id(base_id, holders)
    postings = rows.select(Posting, "id", merged)
    for posting in postings:
        gone = set(merged[posting.id])
        posting.count -= len(gone)
        posting.holders = _packed([holder for holder in _unpacked(posting.holders) if holder not in gone])
    rows.update(Posting, [posting for posting in postings if posting.count > 0], ["count", "holders"])
    rows.delete(Posting, [posting.id for posting in postings if posting.count <= 0])


def look_up(base_id: int, keys: Collection[str]) -> tuple[dict[str, Held], bool]:
    """Counts in the newest records that await indexing. Also says whether more of them wait than it could read."""
    [base] = rows.select(Base, "chain_id", [base_id], only="searchable_to")
    waiting, behind = stretch(base_id, base.searchable_to, newest=True)
    recent = holders_by_key(waiting)
    ids = {key: _id_of(base_id, key) for key in keys}
    stored = {p.id: (p.count, p.holders) for p in rows.select(Posting, "id", ids.values(), only="id count holders")}
    found = {}
    for key, row_id in ids.items():
        (count, older), newer = stored.get(row_id, (0, "")), recent.get(key, [])
        found[key] = Held(count + len(newer), _unpacked(_packed(newer, older)))
    return found, behind
