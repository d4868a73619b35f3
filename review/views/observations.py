"""An observation's page, from which it is retracted or erased. Either changes all of it, so the page loads again."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from governance import undoing
from governance.inputs import RetractionIn
from governance.models import Retraction
from governance.retractions import erasing
from governance.retractions.preview import preview_retraction
from governance.retractions.retracting import retract
from governance.retractions.targets import draft_retraction
from graph.access import Caller
from graph.api.common import parse_id
from graph.errors import Clash, Invalid, Refusal
from graph.models import Role
from graph.visibility import find_observation
from review.shown.entries import show_entry
from review.shown.observations import lineage_of, show_claims
from review.views.common import in_base, show
from review.views.rows import reason


@in_base
@require_safe
def whole_text(request: HttpRequest, caller: Caller, observation_id: int) -> HttpResponse:
    return _show_observation(request, caller, observation_id)


@in_base
@require_POST
def act(request: HttpRequest, caller: Caller, observation_id: int) -> HttpResponse:
    retraction = _draft(caller, observation_id)
    try:
        if "undo" in request.POST:
            undoing.undo(caller, parse_id(request.POST["undo"]), why=reason(request))
        else:
            retract(caller, retraction, why=reason(request))
    except (Clash, Invalid) as refusal:
        return _show_observation(request, caller, observation_id, refusal)
    return redirect("observation", caller.setup.base.slug, observation_id)


@in_base
@require_http_methods(["GET", "HEAD", "POST"])
def erase(request: HttpRequest, caller: Caller, observation_id: int) -> HttpResponse:
    caller.require(Role.ADMIN)
    observation, refusal = find_observation(caller, observation_id), None
    if "understood" in request.POST:
        erasing.erase(caller, observation_id, why=reason(request))
    elif request.method == "POST":
        refusal = Invalid(_("Nothing was erased. Tick the box to confirm."))
    if "understood" in request.POST or observation.erased_by:
        return redirect("observation", caller.setup.base.slug, observation_id)
    context = {"observation": observation, "preview": preview_retraction(caller.setup, _draft(caller, observation_id))}
    return show(request, caller, "review/erase.html", context, refusal)


def _draft(caller: Caller, observation_id: int) -> Retraction:
    return draft_retraction(caller, RetractionIn(observation=str(observation_id)))


def _show_observation(
    request: HttpRequest, caller: Caller, observation_id: int, refusal: Refusal | None = None
) -> HttpResponse:
    observation = find_observation(caller, observation_id)
    ended_by = observation.erased_by or observation.retracted_by
    may_retract = caller.has(Role.EDITOR) and not ended_by
    context = {
        "observation": observation,
        "claims": show_claims(observation),
        "lineage": lineage_of(observation),
        "ended": ended_by and show_entry(caller, ended_by),
        "preview": may_retract and preview_retraction(caller.setup, _draft(caller, observation_id)),
        "may_erase": caller.has(Role.ADMIN) and not observation.erased_by,
    }
    return show(request, caller, "review/observation.html", context, refusal)
