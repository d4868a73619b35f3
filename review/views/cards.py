"""One card. With htmx it replaces itself in its list; without, it has a page of its own."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from governance import undoing
from governance.api.review import CardAnswerIn
from governance.api.statements import CardCorrectionIn
from governance.attention import deciding, stating
from governance.inputs import validated
from governance.models import Card
from graph.access import Caller
from graph.api.common import parse_id
from graph.errors import Clash, Invalid, Refusal
from graph.models import Role
from graph.visibility import find
from review.card_states import states_of, with_names
from review.views.common import in_base, is_htmx, show
from review.views.rows import reason

ANOTHER_VALUE = "another"


@in_base
@require_safe
def card(request: HttpRequest, caller: Caller, card_id: int) -> HttpResponse:
    return _show_card(request, caller, card_id, entry_id=parse_id(request.GET.get("answered") or "0"))


@in_base
@require_POST
def answer(request: HttpRequest, caller: Caller, card_id: int) -> HttpResponse:
    caller.require(Role.EDITOR)
    try:
        entry_id = _answer(request, caller, card_id)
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


def _answer(request: HttpRequest, caller: Caller, card_id: int) -> int:
    given = validated(CardAnswerIn, {name: request.POST.get(name, "") for name in CardAnswerIn.model_fields})
    if given.option != ANOTHER_VALUE:
        return deciding.answer_card(caller, card_id, given.option, why=given.why, version=given.version)
    value = validated(CardCorrectionIn, {"value": request.POST.get("value", "")}).value
    return stating.correct_card(caller, card_id, value, why=given.why, version=given.version)


def _after_change(request: HttpRequest, caller: Caller, card_id: int, entry_id: int = 0) -> HttpResponse:
    if is_htmx(request):
        return _show_card(request, caller, card_id, entry_id=entry_id)
    return redirect(reverse("card", args=[caller.setup.base.slug, card_id], query={"answered": entry_id or ""}))


def _show_card(
    request: HttpRequest, caller: Caller, card_id: int, *, entry_id: int = 0, refusal: Refusal | None = None
) -> HttpResponse:
    [state] = states_of(caller, [find(caller, with_names(), card_id)], {card_id: entry_id})
    context = {
        "state": state,
        "typed": request.POST if refusal else {},
        "mistyped": isinstance(refusal, Invalid) and request.POST.get("option") == ANOTHER_VALUE,
        "undone": "undo" in request.POST and not refusal,
    }
    return show(
        request, caller, "review/_changed_card.html" if is_htmx(request) else "review/card.html", context, refusal
    )
