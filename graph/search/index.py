"""A row for each term's newest holders, and one for older ones: a word costs two probes, whatever the base's size."""

from collections.abc import Collection, Iterable, Mapping
from hashlib import blake2b
from typing import NamedTuple

from django.db import connection
from django.db.models.functions import Length

from graph import rows
from graph.driver import execute_many, query
from graph.facts import among
from graph.models import IDS_PER_BASE, Base, Posting
from graph.search.documents import ANY, holders_by_key, stretch

# In characters, at about eight a holder. The first row is rewritten at each change, and PostgreSQL would compress a
# longer one. It hands its older half to the second when it is full.
NEWEST_LENGTH, OLDER_LENGTH = 1900, 24_000
# How many older holders one search reads, over all its terms. No term takes more than half.
OLDER_READ = 6000
_INSERT = f"INSERT INTO {Posting._meta.db_table} AS t (base_id, id, count, holders)"
_MERGE = f"""ON CONFLICT (id) DO UPDATE
    SET count = t.count + excluded.count, holders = substr(excluded.holders || t.holders, 1, {OLDER_LENGTH})"""


class Held(NamedTuple):
    total: int
    newest: list[str]


def _id_of(base_id: int, key: str) -> int:
    """Keys that collide share a row, which costs a few needless candidates and nothing else."""
    return base_id * IDS_PER_BASE + int.from_bytes(blake2b(key.encode(), digest_size=8).digest()) % IDS_PER_BASE


def _older_id(row_id: int) -> int:
    return _id_of(row_id // IDS_PER_BASE, str(row_id % IDS_PER_BASE))


def _packed(holders: Iterable[str]) -> str:
    return " ".join([*holders, ""])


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
    merged = _by_id(base_id, holders)
    _prepend(base_id, [(row_id, len(held), _packed(held)) for row_id, held in merged.items()])
    touched = Posting.objects.filter(id__in=among(sorted(merged))).alias(length=Length("holders"))
    full = list(touched.filter(length__gt=NEWEST_LENGTH))
    older = []
    for posting in full:
        cut = posting.holders.index(" ", NEWEST_LENGTH // 2) + 1
        older.append((_older_id(posting.id), 0, _packed(_unpacked(posting.holders[cut:]))))
        posting.holders = posting.holders[:cut]
    rows.update(Posting, full, ["holders"])
    _prepend(base_id, older)


def _prepend(base_id: int, values: list[tuple[int, int, str]]) -> None:
    """Each is a row's id, what to add to its count, and holders."""
    if not values:
        return
    values.sort()
    if connection.vendor == "postgresql":
        columns = [*map(rows.array_of, zip(*values, strict=True))]
        query(f"{_INSERT} SELECT {base_id:d}, * FROM unnest(%s::bigint[], %s::bigint[], %s::text[]) {_MERGE}", columns)
    else:
        execute_many(f"{_INSERT} VALUES ({base_id:d}, %s, %s, %s) {_MERGE}", values)


def remove(base_id: int, holders: Mapping[str, list[str]]) -> None:
    merged = _by_id(base_id, holders)
    gone = {one: set(held) for row_id, held in merged.items() for one in (row_id, _older_id(row_id))}
    postings = rows.select(Posting, "id", gone)
    for posting in postings:
        posting.count -= len(merged.get(posting.id, ()))
        posting.holders = _packed(holder for holder in _unpacked(posting.holders) if holder not in gone[posting.id])
    empty = {posting.id for posting in postings if posting.count <= 0 and not posting.holders}
    rows.update(Posting, [posting for posting in postings if posting.id not in empty], ["count", "holders"])
    rows.delete(Posting, empty)


def look_up(base_id: int, *wanted: Collection[str]) -> tuple[dict[str, Held], bool]:
    """Counts in the newest records that await indexing. Also says whether more of them wait than it could read.

    Older holders go to the first group of keys first, and within a group to the rarest.
    """
    [base] = rows.select(Base, "chain_id", [base_id], only="searchable_to")
    waiting, behind = stretch(base_id, base.searchable_to, newest=True)
    recent = holders_by_key(waiting)
    ids = {key: _id_of(base_id, key) for keys in (*wanted, [ANY]) for key in keys}
    stored = {p.id: (p.count, p.holders) for p in rows.select(Posting, "id", ids.values(), only="id count holders")}
    found = {}
    for key, row_id in ids.items():
        (count, holders), newer = stored.get(row_id, (0, "")), recent.get(key, [])
        found[key] = Held(count + len(newer), newer + _unpacked(holders))
    in_turn = (key for keys in wanted for key in sorted(keys, key=lambda key: (found[key].total, key)))
    _add_older({_older_id(ids[key]): found[key] for key in in_turn})
    return found, behind


def _add_older(by_older_id: dict[int, Held]) -> None:
    shares, left = {}, OLDER_READ
    for row_id, held in by_older_id.items():
        if (share := min(left, OLDER_READ // 2, held.total - len(held.newest))) > 0:
            shares[row_id], left = share, left - share
    for posting in rows.select(Posting, "id", shares, only="id holders"):
        by_older_id[posting.id].newest.extend(_unpacked(posting.holders)[: shares[posting.id]])
