"""Standing rules: each with its record, and a new one after its preview."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from governance.attention.overtaking import ledger_length, same_matter
from governance.attention.spot_checks import deciders, with_records
from governance.rules.preview import preview_rule
from governance.rules.standing import about_rule, draft_rule, made_rules, make_rule, rules_of, switch_rule
from graph.access import Caller
from graph.errors import Invalid, NotFound, Refusal
from graph.models import Role, Rule
from review.reports import reports_of
from review.rule_form import RuleForm
from review.views.common import in_base, is_htmx, show
from review.views.paging import newest_of
from review.views.rows import as_seen, reason, undo_or

RULES_A_PAGE = 40


@in_base
@require_safe
def rules(request: HttpRequest, caller: Caller) -> HttpResponse:
    seen = ledger_length(caller)
    page, cursor = newest_of(request, [made_rules(caller.setup.id)], "id", RULES_A_PAGE)
    context = {"seen": seen, "rules": with_records(caller.setup.id, page), "cursor": cursor}
    if is_htmx(request):
        return show(request, caller, "review/rules/_rules.html", context)
    built_in = [decider for decider in deciders(caller.setup.id) if not decider.key.startswith("rule ")]
    return show(request, caller, "review/rules.html", context | {"deciders": built_in})


@in_base
@require_http_methods(["GET", "HEAD", "POST"])
def new_rule(request: HttpRequest, caller: Caller) -> HttpResponse:
    """The terms are in the address, so the button under a preview makes exactly the rule that was previewed."""
    caller.require(Role.EDITOR)
    form = RuleForm(caller.setup, request.GET or None)
    if not form.is_valid():
        return show(request, caller, "review/new_rule.html", {"form": form})
    rule = draft_rule(caller, form.wanted())
    if request.method == "POST":
        make_rule(caller, rule, why=reason(request))
        return redirect("rules", caller.setup.base.slug)
    return show(request, caller, "review/new_rule.html", {"form": form} | _preview(caller, rule))


@in_base
@require_safe
def preview(request: HttpRequest, caller: Caller, rule_id: int) -> HttpResponse:
    template = "review/rules/_preview.html" if is_htmx(request) else "review/rule_preview.html"
    return show(request, caller, template, _preview(caller, _find(caller, rule_id)) | {"in_offer": is_htmx(request)})


@in_base
@require_POST
def act(request: HttpRequest, caller: Caller, rule_id: int) -> HttpResponse:
    caller.require(Role.EDITOR)
    rule = _find(caller, rule_id)
    refusal = undo_or(request, caller, lambda: _switch(request, caller, rule))
    if refusal or is_htmx(request):
        return _show_rule(request, caller, rule_id, refusal)
    return redirect("rules", caller.setup.base.slug)


def _switch(request: HttpRequest, caller: Caller, rule: Rule) -> None:
    if (action := request.POST.get("action")) not in ("suspend", "resume"):
        raise Invalid(_("A standing rule is suspended, resumed or undone."), "action")
    with as_seen(request, caller, same_matter(about_rule(rule))):
        switch_rule(caller, rule.id, on=action == "resume", why=reason(request))


def _find(caller: Caller, rule_id: int) -> Rule:
    if (rule := rules_of(caller.setup.id).filter(id=rule_id).first()) is None:
        raise NotFound(_("There is no such standing rule."))
    return rule


def _preview(caller: Caller, rule: Rule) -> dict[str, Any]:
    found = preview_rule(caller.setup, rule)
    reports = reports_of(caller.setup, found.sample).values()
    sample = [(caller.setup.predicates.get(report.claim.predicate_id), report) for report in reports]
    return {"rule": rule, "preview": found, "sample": sample}


def _show_rule(request: HttpRequest, caller: Caller, rule_id: int, refusal: Refusal | None = None) -> HttpResponse:
    context = {"seen": ledger_length(caller), "rules": with_records(caller.setup.id, [_find(caller, rule_id)])}
    template = "review/rules/_changed.html" if is_htmx(request) else "review/rules.html"
    return show(request, caller, template, context, refusal)
