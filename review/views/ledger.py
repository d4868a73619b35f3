"""The ledger as sentences, newest first, with undo."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from governance import deciding, undoing
from graph.access import Caller
from graph.errors import Clash
from graph.models import Role
from ledger.models import ActorKind, Entry
from review.shown_entries import show_entries, show_entry
from review.shown_switch import SWITCHING
from review.views.common import in_base, is_htmx, one_page, show

ENTRIES_A_PAGE = 40
_DECISIONS = Q(action__in=[*undoing.UNDOABLE, "undo", *SWITCHING])
_FILTERS = {
    "decisions": _DECISIONS,
    "people": _DECISIONS & Q(actor_kind=ActorKind.PERSON),
    "all": Q(),
}


def _filter(request: HttpRequest) -> str:
    wanted = request.GET.get("show", "")
    return wanted if wanted in _FILTERS else "decisions"


def _listed(request: HttpRequest, caller: Caller) -> QuerySet[Entry]:
    return Entry.objects.filter(_FILTERS[_filter(request)], chain_id=caller.setup.id)


@in_base
@require_safe
def entries(request: HttpRequest, caller: Caller) -> HttpResponse:
    page, cursor = one_page(request, _listed(request, caller), ["-position"], ENTRIES_A_PAGE)
    context = {"entries": show_entries(caller.setup, page), "cursor": cursor, "filter": _filter(request)}
    return show(request, caller, "review/_entries.html" if is_htmx(request) else "review/ledger.html", context)


@in_base
@require_POST
def undo_entry(request: HttpRequest, caller: Caller, entry_id: int) -> HttpResponse:
    try:
        added = undoing.undo(caller, entry_id)
    except Clash as refusal:
        return _show_refused(request, caller, entry_id, refusal)
    return _show_changed(request, caller, entry_id, added)


@in_base
@require_POST
def accept_after_all(request: HttpRequest, caller: Caller, entry_id: int) -> HttpResponse:
    caller.require(Role.EDITOR)
    claim = show_entry(caller, entry_id).taken_back
    try:
        if claim is None:
            raise Clash(_("This entry is not an automatic commit that was undone."))
        added = deciding.accept_claim(caller, claim.id)
    except Clash as refusal:
        return _show_refused(request, caller, entry_id, refusal)
    return _show_changed(request, caller, entry_id, added)


def _show_changed(request: HttpRequest, caller: Caller, entry_id: int, added_id: int) -> HttpResponse:
    changed = show_entry(caller, entry_id)
    if is_htmx(request):
        # An undo can bring more entries with it: commits on the parted entities, or the breaker's trip.
        since = _listed(request, caller).filter(position__gte=show_entry(caller, added_id).entry.position)
        added = show_entries(caller.setup, list(since.order_by("-position")[:ENTRIES_A_PAGE]))
        context = {"shown": changed, "added": added, "filter": _filter(request)}
        return show(request, caller, "review/_changed_entry.html", context)
    query = {"show": _filter(request), "after": changed.entry.position + 1}
    return redirect(reverse("ledger", args=[caller.setup.base.slug], query=query))


def _show_refused(request: HttpRequest, caller: Caller, entry_id: int, refusal: Clash) -> HttpResponse:
    shown = show_entry(caller, entry_id)
    context = {"shown": shown, "entries": [shown], "filter": _filter(request)}
    template = "review/_changed_entry.html" if is_htmx(request) else "review/ledger.html"
    return show(request, caller, template, context, refusal)
