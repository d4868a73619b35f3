"""The Agent tab: the governor's decisions, newest first, to accept, override or undo."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from governance.attention.overtaking import ledger_length, same_matter
from governance.governor.verdicts import decide_pair, review_decision
from governance.identity.terms import KEEP, MERGE, UNSURE
from governance.models import AgentDecision
from graph.access import Caller
from graph.errors import Invalid, Refusal
from graph.models import Role
from graph.visibility import find
from review.filters import Filter
from review.labels import label
from review.shown.decisions import Status, precedents_of, show_decisions
from review.shown.pairs import compare_apart
from review.tracing import tell_trace
from review.views.common import in_base, is_htmx, show
from review.views.paging import newest_of
from review.views.rows import as_seen, reason, undo_or

DECISIONS_A_PAGE = 30
_VERDICTS = MERGE, KEEP, UNSURE


def _filters() -> list[Filter]:
    return [
        Filter("status", _("Status"), {"": _("Current")} | {code: capfirst(label(code)) for code in Status.values}),
        Filter("action", _("Verdict"), {"": _("All")} | {code: label(code) for code in _VERDICTS}),
    ]


def _listed(caller: Caller, status: str, verdict: str) -> list[QuerySet[AgentDecision]]:
    if not (status or verdict):
        return [AgentDecision.objects.of(caller.setup.id).exclude(status=Status.SUPERSEDED)]
    statuses = [status] if status else [one for one in Status.values if one != Status.SUPERSEDED]
    return [
        AgentDecision.objects.filter(base_id=caller.setup.id, status=one, action=action)
        for one in statuses
        for action in ([verdict] if verdict else _VERDICTS)
    ]


@in_base
@require_safe
def decisions(request: HttpRequest, caller: Caller) -> HttpResponse:
    seen, filters = ledger_length(caller), _filters()
    parts = _listed(caller, *(one.chosen(request) for one in filters))
    page, cursor = newest_of(request, [_with_names(part) for part in parts], "id", DECISIONS_A_PAGE)
    context = {"seen": seen, "decisions": show_decisions(page), "cursor": cursor, "filters": filters}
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
    row = _find(caller, decision_id)
    refusal = undo_or(request, caller, lambda: _decide(request, caller, row))
    if refusal or is_htmx(request):
        return _show_decision(request, caller, decision_id, refusal)
    return redirect("decision", caller.setup.base.slug, decision_id)


def _decide(request: HttpRequest, caller: Caller, row: AgentDecision) -> None:
    action, why = request.POST.get("action"), reason(request)
    if action not in ("accept", "override", MERGE):
        raise Invalid(_("A decision is accepted, overridden, undone or merged after all."), "action")
    with as_seen(request, caller, same_matter({"pair": row.pair_id})):
        if action == MERGE:
            decide_pair(caller, row.pair.left_id, row.pair.right_id, MERGE, why=why)
        else:
            review_decision(caller, row.id, accept=action == "accept", why=why)


def _with_names(among: QuerySet[AgentDecision]) -> QuerySet[AgentDecision]:
    return among.select_related("pair__left", "pair__right")


def _find(caller: Caller, decision_id: int) -> AgentDecision:
    return find(caller, _with_names(AgentDecision.objects.all()), decision_id)


def _grounds(caller: Caller, row: AgentDecision) -> dict[str, Any]:
    return {
        "comparison": compare_apart(caller.setup, row.pair),
        "precedents": precedents_of([row])[row.id],
        "steps": tell_trace(row),
    }


def _show_decision(
    request: HttpRequest, caller: Caller, decision_id: int, refusal: Refusal | None = None
) -> HttpResponse:
    seen, row = ledger_length(caller), _find(caller, decision_id)
    context = {"seen": seen, "shown": show_decisions([row])[0]}
    if is_htmx(request):
        return show(request, caller, "review/_changed_decision.html", context, refusal)
    return show(request, caller, "review/decision.html", context | _grounds(caller, row), refusal)
