"""Today: at most ten cards, and a clear end."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from governance.attention.spot_checks import offered_checks
from governance.attention.today import count_open
from governance.status import is_busy
from governance.tallies import AUTOMATIC, tallies, totals
from graph.access import Caller
from graph.models import Role
from review.card_states import cards_of, states_of
from review.day import Day, day_of, take_more, todays_date
from review.shown.cards import show_cards
from review.views.common import in_base, show
from review.views.rows import ids_in


@in_base
@require_safe
def today(request: HttpRequest, caller: Caller) -> HttpResponse:
    # Read first: work that ends between the two reads must not leave old cards looking final.
    busy, day = is_busy(caller.setup.id), day_of(request, caller)
    context = {"busy": busy, "cards": show_cards(caller.setup, day.cards)}
    return show(request, caller, "review/today.html", context | _progress(caller, day))


@in_base
@require_safe
def changes(request: HttpRequest, caller: Caller) -> HttpResponse:
    """What brings a page up to date, given the cards that it shows as open and as closed."""
    busy, shown_open = is_busy(caller.setup.id), ids_in(request.GET, "open")
    on_page = cards_of(caller, [*shown_open, *ids_in(request.GET, "closed")])
    day = day_of(request, caller, [card for card in on_page if card.open and card.id in shown_open])
    changed = [card for card in on_page if (not card.open if card.id in shown_open else card in day.cards)]
    context = {
        "busy": busy,
        "changed": states_of(caller, changed, {}),
        "pushed_out": [card for card in on_page if card.open and card.id in shown_open and card not in day.cards],
        "cards": show_cards(caller.setup, (card for card in day.cards if card not in on_page)),
        "has_cards": bool(on_page),
    }
    return show(request, caller, "review/today/_changes.html", context | _progress(caller, day))


@in_base
@require_POST
def more(request: HttpRequest, caller: Caller) -> HttpResponse:
    caller.require(Role.EDITOR)
    take_more(request, caller)
    return redirect("review", caller.setup.base.slug)


def _progress(caller: Caller, day: Day) -> dict[str, Any]:
    if day.cards:
        return {"day": day}
    return {
        "day": day,
        "automatic": totals(tallies(caller.setup.id, AUTOMATIC).filter(day=todays_date(caller))).total(),
        "kinds": count_open(caller.setup.id).most_common(),
        "checks": len(offered_checks(caller)),
    }
