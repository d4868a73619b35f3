"""Waiting: the open cards that Today does not hold, and answers to many at once."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from governance import undoing
from governance.api.review import BulkIn
from governance.attention import deciding
from governance.attention.cards import view_cards
from governance.inputs import Input, OptionalName, validated
from governance.models import Card
from graph.access import Caller
from graph.api.common import parse_id
from graph.errors import Invalid, Refusal
from graph.models import Role
from review.card_states import cards_of, states_of
from review.day import day_of
from review.filters import Filter
from review.labels import label
from review.views.common import in_base, is_htmx, show
from review.views.rows import ids_in, reason
from review.waiting import NAMES_AT_MOST, Place, Wanted, cards_after, entities_named

CARDS_A_PAGE = 40


class _Search(Input):
    name: OptionalName
    predicate: OptionalName


@in_base
@require_safe
def waiting(request: HttpRequest, caller: Caller) -> HttpResponse:
    template = "review/waiting/_rows.html" if is_htmx(request) else "review/waiting.html"
    return show(request, caller, template, _page(request, caller))


@in_base
@require_POST
def answer_all(request: HttpRequest, caller: Caller) -> HttpResponse:
    caller.require(Role.EDITOR)
    ticked = {"cards": request.POST.getlist("cards"), "option": request.POST.get("option"), "why": reason(request)}
    given = validated(BulkIn, ticked)
    if not given.cards:
        raise Invalid(_("Tick some cards first."), "cards")
    versions = {parse_id(card_id): version for card_id, _colon, version in (one.partition(":") for one in given.cards)}
    results = deciding.answer_in_bulk(caller, versions, given.option, why=given.why)
    unfit = Invalid(_("This kind of card does not take that answer."))
    told = (unfit if isinstance(result, Invalid) and result.field == "option" else result for result in results)
    return _show_results(request, caller, dict(zip(versions, told, strict=True)), undone=False)


@in_base
@require_POST
def undo_all(request: HttpRequest, caller: Caller) -> HttpResponse:
    caller.require(Role.EDITOR)
    why, results = reason(request), dict[int, int | Refusal]()
    answers = zip(ids_in(request.POST, "cards"), ids_in(request.POST, "entries"), strict=False)
    for card_id, entry_id in reversed(list(answers)):
        try:
            results[card_id] = undoing.undo(caller, entry_id, why=why)
        except Refusal as refusal:
            results[card_id] = refusal
    return _show_results(request, caller, results, undone=True)


def _show_results(
    request: HttpRequest, caller: Caller, results: dict[int, int | Refusal], *, undone: bool
) -> HttpResponse:
    done = {card_id: result for card_id, result in results.items() if isinstance(result, int)}
    states = states_of(caller, cards_of(caller, results), {} if undone else done)
    skipped = [(state.card, results[state.card.id]) for state in states if state.card.id not in done]
    context = {"states": states, "done": done, "skipped": skipped, "undone": undone}
    if is_htmx(request):
        return show(request, caller, "review/waiting/_answered.html", context)
    return show(request, caller, "review/waiting.html", context | _page(request, caller))


def _page(request: HttpRequest, caller: Caller) -> dict[str, Any]:
    setup, day, kinds = caller.setup, day_of(request, caller), _kinds()
    search = validated(_Search, {name: request.GET.get(name, "").strip() for name in _Search.model_fields})
    predicate = setup.predicate(search.predicate)
    if search.predicate and not predicate:
        raise Invalid(_("There is no predicate “%s”.") % search.predicate, "predicate")
    about = entities_named(caller, search.name) if search.name else None
    wanted = Wanted(setup.id, kinds.chosen(request), predicate, about)
    # Someone who looks for a card should find it, even if Today holds it.
    narrowed = wanted != Wanted(setup.id)
    left_out = [] if narrowed else day.cards
    found = cards_after(wanted, _after(request), CARDS_A_PAGE + len(left_out) + 1)
    found = [card for card in found if card not in left_out]
    page = found[:CARDS_A_PAGE]
    return {
        "day": day,
        "views": view_cards(setup, page),
        "cursor": f"{page[-1].rank}.{page[-1].id}" if len(found) > len(page) else "",
        "kinds": kinds,
        "predicates": sorted(setup.predicates.values(), key=lambda one: one.name),
        "wanted": wanted,
        "bulk_at_most": deciding.BULK_AT_MOST,
        "narrowed": narrowed,
        "names_read": NAMES_AT_MOST if about and len(about) == NAMES_AT_MOST else 0,
    }


def _kinds() -> Filter:
    return Filter("kind", _("Kind of card"), {"": _("All")} | {kind: label(kind) for kind in Card.Kind.values})


def _after(request: HttpRequest) -> Place:
    if not (cursor := request.GET.get("after")):
        return -1, 0
    rank, _dot, card_id = cursor.partition(".")
    return parse_id(rank), parse_id(card_id)
