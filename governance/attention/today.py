"""Which cards to put before a person. No list or count here reads more as the queue grows."""

from collections import Counter
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from governance.adjudication.waiting import left_to_the_model
from governance.models import Card
from governance.routing.ranking import IN_GRACE_AT_FIRST, OF_KIND
from governance.tallies import ANSWERS_BY, OPEN, tallies, totals
from graph import rows
from graph.access import Caller
from graph.models import Predicate, Role

TODAY_AT_MOST = 10
GRACE = timedelta(hours=48)


def open_cards(caller: Caller, *, kind: str = "", predicate: Predicate | None = None) -> QuerySet[Card]:
    """Best first."""
    caller.require(Role.VIEWER)
    # A predicate is in one base already, and a second filter would tempt the planner away from its index.
    cards = Card.objects.filter(open=True, **({"predicate": predicate} if predicate else {"base_id": caller.setup.id}))
    return (cards.filter(rank__in=OF_KIND[kind]) if kind else cards).order_by("rank", "id")


def todays_cards(base_id: int) -> list[Card]:
    """Best first. A lone claim is left alone for a while, so that a second source can do the work."""
    ranks = [(base_id, rank) for ranks in OF_KIND.values() for rank in ranks]
    oldest = rows.select(Card, "base_id rank", ranks, condition="t.open", first=f"ORDER BY t.id LIMIT {TODAY_AT_MOST}")
    with_the_model = left_to_the_model(base_id, [card.pair_id for card in oldest if card.pair_id])
    due = (card for card in oldest if not is_in_grace(card) and card.pair_id not in with_the_model)
    return sorted(due, key=lambda card: (card.rank, card.id))[:TODAY_AT_MOST]


def is_in_grace(card: Card) -> bool:
    return card.reason in IN_GRACE_AT_FIRST and card.opened_at > timezone.now() - GRACE


def count_open(base_id: int) -> Counter[str]:
    """By kind."""
    return totals(tallies(base_id, OPEN))


def answers_today(caller: Caller) -> int:
    """One at a time, by this person, on the base's own date."""
    today = tallies(caller.setup.id, ANSWERS_BY).filter(day=timezone.localdate(timezone=caller.setup.zone))
    return totals(today.filter(name=caller.actor.name)).total()
