"""Takes back what a source, an import or a token wrote: choose, preview, confirm, and undo."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from governance import undoing
from governance.inputs import RetractionIn, validated
from governance.models import Retraction
from governance.retractions.preview import preview_retraction
from governance.retractions.retracting import retract
from governance.retractions.targets import draft_retraction
from graph.access import Caller
from graph.errors import Clash, Invalid, Refusal
from graph.models import Import, Role, Token
from graph.visibility import find
from review.shown.retractions import show_retractions
from review.views.common import in_base, is_htmx, show
from review.views.paging import newest_of
from review.views.rows import reason

RETRACTIONS_A_PAGE, CHOICES_AT_MOST = 30, 500


@in_base
@require_safe
def retractions(request: HttpRequest, caller: Caller) -> HttpResponse:
    page, cursor = newest_of(request, [Retraction.objects.of(caller.setup.id)], "id", RETRACTIONS_A_PAGE)
    context = {"retractions": show_retractions(caller.setup, page), "cursor": cursor}
    if is_htmx(request):
        return show(request, caller, "review/retractions/_rows.html", context)
    choices = {
        "sources": sorted(source.key for source in caller.setup.sources.values()),
        "imports": Import.objects.of(caller.setup.id).order_by("-id")[:CHOICES_AT_MOST],
        "tokens": Token.objects.filter(base=caller.setup.id).select_related("user").order_by("-id")[:CHOICES_AT_MOST],
    }
    return show(request, caller, "review/retractions.html", context | choices)


@in_base
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, caller: Caller) -> HttpResponse:
    """The address names the target, so that what is confirmed is what was previewed."""
    target = {kind: request.GET.get(kind) for kind in ("source", "import", "token")}
    retraction, refusal = draft_retraction(caller, validated(RetractionIn, target)), None
    if request.method == "POST":
        try:
            retract(caller, retraction, why=reason(request))
            return redirect("retractions", caller.setup.base.slug)
        except (Clash, Invalid) as refused:
            refusal = refused
    context = {"retraction": retraction, "preview": preview_retraction(caller.setup, retraction)}
    return show(request, caller, "review/new_retraction.html", context, refusal)


@in_base
@require_safe
def progress(request: HttpRequest, caller: Caller, retraction_id: int) -> HttpResponse:
    return _show_one(request, caller, retraction_id, "review/retractions/_progress.html")


@in_base
@require_POST
def undo(request: HttpRequest, caller: Caller, retraction_id: int) -> HttpResponse:
    caller.require(Role.EDITOR)
    template = "review/retractions/_changed.html" if is_htmx(request) else "review/retractions.html"
    try:
        undoing.undo(caller, find(caller, Retraction.objects.all(), retraction_id).entry_id, why=reason(request))
    except (Clash, Invalid) as refusal:
        return _show_one(request, caller, retraction_id, template, refusal)
    if is_htmx(request):
        return _show_one(request, caller, retraction_id, template)
    return redirect("retractions", caller.setup.base.slug)


def _show_one(
    request: HttpRequest, caller: Caller, retraction_id: int, template: str, refusal: Refusal | None = None
) -> HttpResponse:
    shown = show_retractions(caller.setup, [find(caller, Retraction.objects.all(), retraction_id)])
    return show(request, caller, template, {"shown": shown[0], "retractions": shown}, refusal)
