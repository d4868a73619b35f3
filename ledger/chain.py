"""Links entries by hash, and checks the links."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from hashlib import sha256
from typing import Any

from django.db.models import F
from pydantic_core import to_json

from ledger.models import GENESIS, Actor, Chain, Entry

PAYLOAD_VERSION = 1


@lru_cache(maxsize=1)
def _spelt(moment: datetime) -> str:
    """The entries of one change share their time."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def hash_of(entry: Entry, previous: str) -> str:
    """No field can hold NUL, so it keeps them apart."""
    where = [previous, entry.chain_id, entry.position, entry.id, _spelt(entry.at)]
    what = [entry.actor_kind, entry.actor_name, entry.action, entry.why, entry.undoes_id or "", entry.payload]
    return sha256("\0".join(map(str, where + what)).encode()).hexdigest()


def extend(
    chain: Chain,
    *,
    entry_id: int,
    at: datetime,
    actor: Actor,
    action: str,
    details: dict[str, Any],
    why: str = "",
    undoes: int | None = None,
) -> Entry:
    """The next entry of a locked chain. The caller saves both in one transaction."""
    chain.length += 1
    payload = to_json({"v": PAYLOAD_VERSION, **details}).decode()
    # Positional arguments, in field order, take Django's fast path.
    values = (entry_id, chain.id, chain.length, at, actor.kind, actor.name, action, why, payload, undoes, "")
    entry = Entry(*values)  # type: ignore[misc]  # the stubs do not know the order
    chain.head = entry.hash = hash_of(entry, chain.head)
    return entry


def find_damage(chain: Chain, *, earlier_heads: Sequence[tuple[int, str]] = ()) -> Iterator[str]:
    """Describes each edit, gap or truncation. Entries appended meanwhile are left for the next check."""
    position, previous = 0, GENESIS
    for entry in chain.entries.order_by("position").filter(position__lte=chain.length).iterator(2000):
        if entry.position != position + 1:
            yield f"entries {position + 1} to {entry.position - 1} are missing"
        elif entry.hash != hash_of(entry, previous):
            yield f"entry {entry.position} was edited"
        position, previous = entry.position, entry.hash
        if any(length == position and head != previous for length, head in earlier_heads):
            yield f"entry {position} is not the one that the earlier head named, so the ledger was rewritten"
    expected = max([chain.length, *(length for length, _ in earlier_heads)])
    if position < expected:
        yield f"the ledger was truncated: it ends at entry {position}, and had {expected}"
    elif previous != chain.head:
        yield "the last entry is not the recorded head"
    if Chain.objects.filter(id=chain.id, entries__position__gt=F("length")).exists():
        yield "there are entries beyond the recorded head"
