"""What has left the graph. As in the API, every member reads all of it, and may take an export."""

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from governance.inputs import validated
from governance.outside.departing import ANSWER, EXPORT, ExportIn, record_export
from graph.access import Caller
from graph.departures import departures_seen_by, find_departure
from graph.exports.response import download
from graph.recalls import recalls_seen_by
from review.filters import Filter
from review.shown.departures import recalls_of, show_departures, show_recalls
from review.views.common import in_base, show
from review.views.paging import newest_of

ROWS_A_PAGE, ROWS_IN_BRIEF, NAMED_A_ROW = 20, 5, 5


@in_base
@require_safe
def outside(request: HttpRequest, caller: Caller) -> HttpResponse:
    """The newest few of each list, or a page of one."""
    labels = {"": _("All"), "recalls": _("Recalls"), "answers": _("Answers"), "exports": _("Exports")}
    lists = Filter("show", _("What to list"), labels)
    chosen = lists.chosen(request)
    size = ROWS_A_PAGE if chosen else ROWS_IN_BRIEF
    context: dict[str, object] = {"lists": lists, "chosen": chosen}
    if chosen in ("", "recalls"):
        recalls, cursor = newest_of(request, [recalls_seen_by(caller)], "number", size)
        context["recalls"] = {"rows": show_recalls(caller, recalls), "cursor": cursor}
    for name, kind in (("answers", ANSWER), ("exports", EXPORT)):
        if chosen in ("", name):
            departures, cursor = newest_of(request, [departures_seen_by(caller, kind)], "id", size)
            context[name] = {"rows": show_departures(caller, kind, departures, NAMED_A_ROW), "cursor": cursor}
    return show(request, caller, "review/outside.html", context)


@in_base
@require_safe
def departure(request: HttpRequest, caller: Caller, kind: str, departure_id: int) -> HttpResponse:
    found = [find_departure(caller, kind, departure_id)]
    recalls, cursor = newest_of(request, [recalls_of(caller, found)], "number", ROWS_A_PAGE)
    [shown] = show_departures(caller, kind, found)
    context = {"shown": shown, "recalls": {"rows": show_recalls(caller, recalls), "cursor": cursor}, "in_full": True}
    return show(request, caller, "review/departure.html", context)


@in_base
@require_POST
def take_export(request: HttpRequest, caller: Caller) -> HttpResponse:
    asked = {"format": request.POST.get("format"), "entities": request.POST.getlist("entities") or None}
    return redirect("export", caller.setup.base.slug, record_export(caller, validated(ExportIn, asked)).id)


@in_base
@require_safe
def export_file(request: HttpRequest, caller: Caller, departure_id: int) -> StreamingHttpResponse:
    return download(caller, find_departure(caller, EXPORT, departure_id))
