"""Finds a page of open cards by probing indexes, so that neither a rare filter nor a late page reads the queue."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain

from governance.models import Card, Pair
from governance.routing.ranking import OF_KIND
from graph import rows
from graph.access import Caller
from graph.clusters import Clusters
from graph.models import Mention, Predicate
from graph.search import search
from graph.text import INDEX_KEY_LENGTH, digest

NAMES_AT_MOST, HITS_AT_MOST = 200, 50
_KEPT_OF_A_NAME = INDEX_KEY_LENGTH - len(digest())
# A card's rank and id.
Place = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Wanted:
    base_id: int
    kind: str = ""
    predicate: Predicate | None = None
    # The entities that the cards are about, if a name was searched for.
    about: Collection[int] | None = None

    @property
    def ranks(self) -> list[int]:
        return OF_KIND[self.kind] if self.kind else list(chain(*OF_KIND.values()))


def entities_named(caller: Caller, name: str) -> list[int]:
    """Those with a name that starts so or, failing that, those that a search finds."""
    start = Mention.index_name(caller.setup.id, name)[:_KEPT_OF_A_NAME]
    named = Mention.objects.filter(name_index__range=(start, start + "\U0010ffff"), name_index__startswith=start)
    starting = list(named.order_by("name_index").values_list("entity_id", flat=True)[:NAMES_AT_MOST])
    return starting or [hit.entity.id for hit in search(caller, name, limit=HITS_AT_MOST).hits]


def cards_after(wanted: Wanted, after: Place, limit: int) -> list[Card]:
    """Best first."""
    found = _in_the_queue(wanted, after, limit) if wanted.about is None else _about(wanted, wanted.about)
    places = sorted(place for card in found if (place := (card.rank, card.id)) > after)[:limit]
    return sorted(rows.select(Card, "id", (card_id for _, card_id in places)), key=lambda card: (card.rank, card.id))


def _in_the_queue(wanted: Wanted, after: Place, limit: int) -> list[Card]:
    column, key = ("predicate_id", wanted.predicate.id) if wanted.predicate else ("base_id", wanted.base_id)
    later, first = [(key, rank) for rank in wanted.ranks if rank > after[0]], f"ORDER BY t.id LIMIT {limit}"
    found = rows.select(Card, f"{column} rank", later, only="id rank", condition="t.open", first=first)
    if after[0] in wanted.ranks:
        found += Card.objects.filter(open=True, rank=after[0], id__gt=after[1], **{column: key}).order_by("id")[:limit]
    return found


def _about(wanted: Wanted, entities: Collection[int]) -> set[Card]:
    members, ranks = Clusters(entities).entities, set(wanted.ranks)
    pairs = [pair.id for side in ("left_id", "right_id") for pair in rows.select(Pair, side, members, only="id")]
    found = [*rows.select(Card, "subject_id", members), *rows.select(Card, "pair_id", pairs)]
    return {
        card
        for card in found
        if card.open and card.rank in ranks and (not wanted.predicate or card.predicate_id == wanted.predicate.id)
    }
