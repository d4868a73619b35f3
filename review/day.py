"""An editor's day: ten answers, unless they take more."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.http import HttpRequest
from django.utils import timezone

from governance.attention.today import TODAY_AT_MOST, answers_today, count_open, todays_cards
from governance.models import Card
from graph.access import Caller


@dataclass(frozen=True, slots=True)
class Day:
    answered: int
    cards: list[Card]
    # How many cards are open besides these, and whether Today could hold some of those.
    waiting: int
    more_are_due: bool

    @property
    def total(self) -> int:
        return self.answered + len(self.cards)


def day_of(request: HttpRequest, caller: Caller, in_hand: Sequence[Card] = ()) -> Day:
    """Open cards that the editor has before them keep their place. Only the offer of a rule pushes one out."""
    due, answered = todays_cards(caller.setup.id), answers_today(caller)
    offers = [card for card in due if card.kind == Card.Kind.RULE]
    # An offer is what the day's answers have earned, so it is shown even after the last of them.
    room = min(max(_goal(request, caller) - answered, len(offers)), TODAY_AT_MOST)
    best = list(dict.fromkeys([*offers, *in_hand, *due]))
    cards = best[:room]
    return Day(answered, cards, max(count_open(caller.setup.id).total() - len(cards), 0), len(best) > room)


def take_more(request: HttpRequest, caller: Caller) -> None:
    request.session[f"goal {caller.setup.id}"] = {str(todays_date(caller)): answers_today(caller) + TODAY_AT_MOST}


def _goal(request: HttpRequest, caller: Caller) -> int:
    return int(request.session.get(f"goal {caller.setup.id}", {}).get(str(todays_date(caller)), TODAY_AT_MOST))


def todays_date(caller: Caller) -> date:
    return timezone.localdate(timezone=caller.setup.zone)
