"""The queue of cards. With htmx an answer replaces its card; without, that card is shown above the queue."""

from typing import Any

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from governance import deciding, undoing
from governance.api.review import AnswerIn
from governance.attention import open_cards
from governance.inputs import validated
from governance.models import Card
from governance.status import is_busy
from graph.access import Caller
from graph.api.common import parse_id
from graph.errors import Clash, Invalid, Refusal
from graph.models import Role
from graph.visibility import find
from review.shown_cards import show_cards
from review.shown_entries import show_entry
from review.views.common import in_base, is_htmx, one_page, show
from review.views.rows import reason

CARDS_A_PAGE = 20


@in_base
@require_safe
def queue(request: HttpRequest, caller: Caller) -> HttpResponse:
    return _show_queue(request, caller)


@in_base
@require_safe
def counts(request: HttpRequest, caller: Caller) -> HttpResponse:
    return show(request, caller, "review/_new_counts.html", _queue_state(request, caller))


@in_base
@require_safe
def card(request: HttpRequest, caller: Caller, card_id: int) -> HttpResponse:
    answered = request.GET.get("answered")
    return _show_card(request, caller, card_id, entry_id=parse_id(answered) if answered else None)


@in_base
@require_POST
def answer(request: HttpRequest, caller: Caller, card_id: int) -> HttpResponse:
    caller.require(Role.EDITOR)
    try:
        given = validated(AnswerIn, {name: request.POST.get(name, "") for name in AnswerIn.model_fields})
        entry_id = deciding.answer_card(caller, card_id, given.option, why=given.why, version=given.version)
    except (Clash, Invalid) as refusal:
        return _show_card(request, caller, card_id, refusal=refusal)
    return _after_change(request, caller, card_id, entry_id)


@in_base
@require_POST
def undo_answer(request: HttpRequest, caller: Caller, card_id: int, entry_id: int) -> HttpResponse:
    caller.require(Role.EDITOR)
    find(caller, Card.objects.all(), card_id)
    try:
        undoing.undo(caller, entry_id, why=reason(request))
    except (Clash, Invalid) as refusal:
        return _show_card(request, caller, card_id, refusal=refusal)
    return _after_change(request, caller, card_id)


def _kind(request: HttpRequest) -> str:
    kind = request.GET.get("kind", "")
    return kind if kind in Card.Kind.values else ""


def _queue_state(request: HttpRequest, caller: Caller) -> dict[str, Any]:
    # Read first: work that ends between the two reads must not leave old counts looking final.
    busy = is_busy(caller.setup.id)
    by_kind = dict(open_cards(caller).order_by().values_list("kind").annotate(Count("id")))
    kind, waiting = _kind(request), sum(by_kind.values())
    return {
        "kind": kind,
        "kinds": [(code, by_kind.get(code, 0)) for code in Card.Kind.values],
        "waiting": waiting,
        "left": by_kind.get(kind, 0) if kind else waiting,
        "busy": busy,
    }


def _after_change(request: HttpRequest, caller: Caller, card_id: int, entry_id: int | None = None) -> HttpResponse:
    if is_htmx(request):
        return _show_card(request, caller, card_id, entry_id=entry_id)
    query = {name: value for name, value in {"kind": _kind(request), "answered": entry_id}.items() if value}
    return redirect(reverse("card", args=[caller.setup.base.slug, card_id], query=query))


def _show_card(
    request: HttpRequest, caller: Caller, card_id: int, *, entry_id: int | None = None, refusal: Refusal | None = None
) -> HttpResponse:
    """The card as it stands now. Its answer is passed in, because routing may reopen a card as it is answered."""
    row = find(caller, Card.objects.select_related("subject", "predicate", "pair__left", "pair__right"), card_id)
    entry_id = entry_id or row.answer_id
    decision = show_entry(caller, entry_id) if entry_id else None
    if decision and (decision.undone_by or decision.entry.details.get("card") != card_id):
        decision = None
    current = {
        "card": row,
        "decision": decision,
        "shown": next(iter(show_cards(caller.setup, [row])), None) if row.open and not decision else None,
        "why": request.POST.get("why", "") if refusal else "",
    }
    if not is_htmx(request):
        return _show_queue(request, caller, current, refusal)
    context = {"current": current, **_queue_state(request, caller)}
    if row.kind == Card.Kind.CARDINALITY and request.method == "POST":
        # It opens and retires cards all over the base, so the others on the page are out of date.
        context |= {"renew": True, **_page_of_cards(request, caller, row)}
    return show(request, caller, "review/_changed_card.html", context, refusal)


def _page_of_cards(request: HttpRequest, caller: Caller, apart_from: Card | None) -> dict[str, Any]:
    waiting = open_cards(caller, kind=_kind(request))
    if apart_from:
        waiting = waiting.exclude(id=apart_from.id)
    page, cursor = one_page(request, waiting, ["rank", "id"], CARDS_A_PAGE)
    return {"cards": show_cards(caller.setup, page), "cursor": cursor}


def _show_queue(
    request: HttpRequest, caller: Caller, current: dict[str, Any] | None = None, refusal: Refusal | None = None
) -> HttpResponse:
    context = {"current": current, **_page_of_cards(request, caller, current["card"] if current else None)}
    template = "review/_cards.html" if is_htmx(request) else "review/queue.html"
    return show(request, caller, template, context | _queue_state(request, caller), refusal)
