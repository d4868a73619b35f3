"""Cards as they stand now: open, answered, or retired with no answer."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from governance.models import Card
from graph import rows
from graph.access import Caller
from ledger.models import Entry
from review.shown.cards import Shown, show_cards
from review.shown.entries import ShownEntry, show_entries


@dataclass(slots=True)
class CardState:
    card: Card
    decision: ShownEntry | None
    shown: Shown | None


def with_names() -> QuerySet[Card]:
    return Card.objects.select_related("subject", "predicate", "pair__left", "pair__right", "rule__source")


def cards_of(caller: Caller, ids: Iterable[int]) -> list[Card]:
    """In the order given, leaving out ids that name no card of this base."""
    own = list(dict.fromkeys(filter(caller.owns_id, ids)))
    found = with_names().in_bulk(own)
    return [found[card_id] for card_id in own if card_id in found]


def states_of(caller: Caller, cards: Sequence[Card], answers: Mapping[int, int]) -> list[CardState]:
    """Fresh answers are passed in, by the card's id, because routing may reopen a card as it is answered."""
    entry_ids = {card.id: answers.get(card.id) or card.answer_id or 0 for card in cards}
    entries = show_entries(caller.setup, rows.select(Entry, "id", filter(caller.owns_id, entry_ids.values())))
    standing = {(one.entry.details.get("card"), one.entry.id): one for one in entries if not one.undone_by}
    decisions = {card.id: standing.get((card.id, entry_ids[card.id])) for card in cards}
    still_open = show_cards(caller.setup, (card for card in cards if card.open and not decisions[card.id]))
    shown = {one.view.card.id: one for one in still_open}
    return [CardState(card, decisions[card.id], shown.get(card.id)) for card in cards]
