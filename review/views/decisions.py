"""The governor's decisions, newest first, to accept, override or undo."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from governance import undoing
from governance.api.pairs import ActionIn
from governance.governor.verdicts import decide_pair, review_decision
from governance.identity.terms import KEEP, MERGE, UNSURE
from governance.inputs import validated
from governance.models import AgentDecision
from graph.access import Caller
from graph.errors import Clash, Invalid, Refusal
from graph.models import Role
from graph.visibility import find
from review.shown_decisions import Status, precedents_of, show_decisions
from review.shown_entries import show_entry
from review.shown_pairs import compare_apart
from review.tracing import tell_step
from review.views.common import in_base, is_htmx, one_page, show

DECISIONS_A_PAGE = 30
_CHOICES = {"action": [MERGE, KEEP, UNSURE], "status": Status.values}


@in_base
@require_safe
def decisions(request: HttpRequest, caller: Caller) -> HttpResponse:
    chosen = {name: value for name, among in _CHOICES.items() if (value := request.GET.get(name)) in among}
    among = _with_names(AgentDecision.objects.of(caller.setup.id)).filter(**chosen)
    if "status" not in chosen:
        among = among.exclude(status=Status.SUPERSEDED)
    page, cursor = one_page(request, among, ["-id"], DECISIONS_A_PAGE)
    context = {"decisions": show_decisions(page), "cursor": cursor, "chosen": chosen, "choices": _CHOICES}
    return show(request, caller, "review/_decisions.html" if is_htmx(request) else "review/decisions.html", context)


@in_base
@require_safe
def decision(request: HttpRequest, caller: Caller, decision_id: int) -> HttpResponse:
    """With htmx, what is folded beneath its row. Without, a page with the row unfolded."""
    if is_htmx(request):
        return show(request, caller, "review/_grounds.html", _grounds(caller, _find(caller, decision_id)))
    return _show_decision(request, caller, decision_id)


@in_base
@require_POST
def act(request: HttpRequest, caller: Caller, decision_id: int) -> HttpResponse:
    caller.require(Role.EDITOR)
    try:
        given = validated(ActionIn, {name: request.POST.get(name, "") for name in ActionIn.model_fields})
        if given.action == "undo":
            entry_id = undoing.undo_decision(caller, decision_id, why=given.why)
        else:
            entry_id = review_decision(caller, decision_id, accept=given.action == "accept", why=given.why)
    except (Clash, Invalid) as refusal:
        return _show_decision(request, caller, decision_id, refusal=refusal)
    return _after_change(request, caller, decision_id, entry_id)


@in_base
@require_POST
def merge_after_all(request: HttpRequest, caller: Caller, decision_id: int) -> HttpResponse:
    pair = _find(caller, decision_id).pair
    try:
        entry_id = decide_pair(caller, pair.left_id, pair.right_id, MERGE)
    except Clash as refusal:
        return _show_decision(request, caller, decision_id, refusal=refusal)
    return _after_change(request, caller, decision_id, entry_id)


def _after_change(request: HttpRequest, caller: Caller, decision_id: int, entry_id: int) -> HttpResponse:
    if is_htmx(request):
        return _show_decision(request, caller, decision_id, outcome=show_entry(caller, entry_id).sentence)
    return redirect(reverse("decision", args=[caller.setup.base.slug, decision_id]))


def _with_names(among: QuerySet[AgentDecision]) -> QuerySet[AgentDecision]:
    return among.select_related("pair__left", "pair__right")


def _find(caller: Caller, decision_id: int) -> AgentDecision:
    return find(caller, _with_names(AgentDecision.objects.all()), decision_id)


def _grounds(caller: Caller, row: AgentDecision) -> dict[str, Any]:
    return {
        "comparison": compare_apart(caller.setup, row.pair),
        "precedents": precedents_of([row])[row.id],
        "steps": [tell_step(step) for step in row.steps],
    }


def _show_decision(
    request: HttpRequest, caller: Caller, decision_id: int, *, outcome: str = "", refusal: Refusal | None = None
) -> HttpResponse:
    row = _find(caller, decision_id)
    context = {"shown": show_decisions([row])[0], "outcome": outcome}
    if is_htmx(request):
        return show(request, caller, "review/_changed_decision.html", context, refusal)
    return show(request, caller, "review/decision.html", context | _grounds(caller, row), refusal)
