"""A search from query to hits. Candidates are read a block at a time, most promising first, until the page is full."""

from dataclasses import dataclass
from itertools import islice

from graph import rows
from graph.access import Caller
from graph.models import Mention
from graph.search import index
from graph.search.documents import NAME, Document, holder_of
from graph.search.hits import Hit, best_first, hits_of
from graph.search.matching import Matcher, Passage, Tally
from graph.search.query import Query
from graph.search.sifting import readable
from graph.search.words import words_of

BLOCK, MOST_BLOCKS, MOST_SIFTED, NAMESAKES = 50, 20, 8000, 20
# What scores less than this share of the best is noise.
FLOOR = 0.15


@dataclass(frozen=True, slots=True)
class Results:
    """`passages` are from observations with no claims. While `indexing`, some recent writes cannot be found yet."""

    hits: list[Hit]
    passages: list[Passage]
    more: bool
    indexing: bool


def search(caller: Caller, text: str, *, limit: int = 20, offset: int = 0) -> Results:
    """Any text is a query. Not every word needs to match, and rare ones count most."""
    query = Query(text)
    if not query.weights:
        return Results([], [], more=False, indexing=False)
    held, indexing = index.look_up(caller.setup.id, *query.keys())
    promise = query.weigh(held) | _named_outright(caller.setup.id, query)
    tallies, passages = _ranked(caller, query, promise, offset + limit + 1)
    hits = hits_of(caller, query, dict(islice(tallies.items(), offset, offset + limit)))
    shown = passages[offset : offset + limit]
    return Results(hits, shown, more=max(len(tallies), len(passages)) > offset + limit, indexing=indexing)


def _named_outright(base_id: int, query: Query) -> dict[str, float]:
    """A whole name is found however common its words are, and before it is indexed."""
    names = (Mention.index_name(base_id, name) for name in query.possible_names())
    found = rows.select(Mention, "name_index", names, only="id name", first=f"LIMIT {NAMESAKES}")
    mentions = sorted(found, key=lambda mention: mention.id)
    # Raised, so that it is read before the names that merely contain it.
    return {holder_of(NAME, m.id): 1.1 * query.score(query.match_name(words_of(m.name))) for m in mentions}


def _ranked(
    caller: Caller, query: Query, promise: dict[str, float], wanted: int
) -> tuple[dict[int, Tally], list[Passage]]:
    """A later block never reorders an earlier one, so pages neither repeat nor skip."""
    waiting = sorted(promise, key=promise.__getitem__, reverse=True)[:MOST_SIFTED]
    tallies: dict[int, Tally] = {}
    passages: list[Passage] = []
    floor = 0.0
    for blocks_read in range(MOST_BLOCKS):
        # Most searches end with their first block, and are spared the sifting.
        if blocks_read == 1:
            waiting = readable(caller, [holder for holder in waiting if promise[holder] >= floor])
        block = [holder for holder in waiting[:BLOCK] if promise[holder] >= (floor or FLOOR * promise[waiting[0]])]
        if not block:
            break
        del waiting[: len(block)]
        matcher = Matcher(caller, query, [Document.of(caller.setup.id, holder) for holder in block])
        scores = {root: matcher.score(root) for root in matcher.tallies}
        # The floor comes from what the reader may see, so a hidden match pushes nothing out.
        floor = floor or FLOOR * max([0, *scores.values(), *(passage.score for passage in matcher.unclaimed)])
        for root in sorted(scores, key=matcher.rank):
            if scores[root] >= floor:
                tallies.setdefault(root, matcher.tallies[root])
        passages += [passage for passage in best_first(matcher.unclaimed) if passage.score >= floor]
        if max(len(tallies), len(passages)) >= wanted:
            break
    return tallies, passages
