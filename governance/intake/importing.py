"""Sends any number of rows through the write gate as one import, in batches, so that memory stays flat."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain

from django.conf import settings
from django.db.models import Count

from governance import backlog, search_index
from governance.attention.today import count_open
from governance.gate.receipts import Written
from governance.gate.writing import Importing, write_observations
from governance.inputs import MAX_BATCH
from governance.intake.row import Row
from graph.access import Caller
from graph.errors import Refusal
from graph.models import Claim, Observation
from graph.models.scoped import id_range
from graph.rows import select
from graph.setup import current_setup
from graph.text import fold

CLAIMS_READ_AHEAD = 10_000


@dataclass
class Summary:
    id: str | None = None  # of the import, for a standing rule or a retraction
    recorded: int = 0
    repeated: int = 0
    retracted: int = 0  # among the repeated
    refused: int = 0
    # Where the new claims stand at the end, by status and then by rule or reason.
    claims: dict[str, dict[str, int]] = field(default_factory=dict)
    open_cards: dict[str, int] = field(default_factory=dict)


def _chunks(rows: Iterable[Row], claims_each: int) -> Iterator[list[Row]]:
    chunk, claims, size = [], 0, 0
    for row in rows:
        chunk.append(row)
        claims += 1 if isinstance(row.content, Refusal) else len(row.content.claims) or 1
        size += row.size
        if claims >= claims_each or size >= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            yield chunk
            chunk, claims, size = [], 0, 0
    if chunk:
        yield chunk


def _by_subject(window: list[Row]) -> Iterator[Row]:
    """A slot whose rows share a batch is routed once. Rows with one subject, or with one ref, keep their order."""
    groups: dict[str, list[Row]] = defaultdict(list)
    group_of_ref: dict[str, str] = {}
    for row in window:
        if isinstance(row.content, Refusal):
            groups[""].append(row)
        else:
            subject = fold(row.content.claims[0].subject.name) if row.content.claims else ""
            groups[group_of_ref.setdefault(f"{fold(row.content.source)} {row.content.ref}", subject)].append(row)
    return chain.from_iterable(groups.values())


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Small enough that other writers get the base's lock between them."""
    for window in _chunks(rows, CLAIMS_READ_AHEAD):
        yield from _chunks(_by_subject(window), MAX_BATCH)


def _count_retracted(results: list[Written | Refusal]) -> int:
    repeated = (result.observation_id for result in results if isinstance(result, Written) and not result.new)
    return len(select(Observation, "id", repeated, only="id", condition="t.retracted_by IS NOT NULL"))


def import_rows(
    caller: Caller, name: str, *files: Iterable[Row], on_row: Callable[[Row, Refusal | None], None]
) -> Summary:
    importing, summary, base_id = Importing(name), Summary(), caller.setup.id
    # A file is stored before the next is read, since a reader may compare its rows with what is stored.
    for batch in chain.from_iterable(map(_batches, files)):
        caller = replace(caller, setup=current_setup(base_id))
        results = write_observations(caller, [row.content for row in batch], importing=importing)
        for row, result in zip(batch, results, strict=True):
            if isinstance(result, Refusal):
                summary.refused += 1
            elif result.new:
                summary.recorded += 1
            else:
                summary.repeated += 1
            on_row(row, row.worded(result) if isinstance(result, Refusal) else None)
        summary.retracted += _count_retracted(results)
    # No worker may be running, and the summary must be final.
    while backlog.route_stale_slots(base_id) or search_index.index_next(base_id):
        pass
    if importing.id:
        summary.id = str(importing.id)
        # Ids follow the order of arrival, so nothing before the import is read.
        claims = Claim.objects.filter(
            id__range=(importing.id, id_range(base_id)[1]), observation__imported=importing.id
        )
        for status, rule, reason, count in claims.values_list("status", "rule", "reason").annotate(Count("id")):
            counts, code = summary.claims.setdefault(status, {}), rule if status == Claim.Status.COMMITTED else reason
            counts[code] = counts.get(code, 0) + count
    summary.open_cards = dict(count_open(base_id))
    return summary
