"""The ledger as sentences, newest first, with undo."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from governance import undoing
from governance.attention import deciding
from governance.attention.overtaking import ledger_length, same_matter
from governance.attention.spot_checks import spot_check
from governance.undoing import find_entry
from graph.access import Caller
from graph.errors import Clash, Invalid, Refusal
from graph.models import Role
from ledger.models import ActorKind, Entry
from review.filters import Filter
from review.shown.entries import show_entries, show_entry
from review.shown.switch import SWITCHING
from review.views.common import in_base, is_htmx, show
from review.views.paging import newest_of
from review.views.rows import as_seen, reason, undo_as_seen

ENTRIES_A_PAGE = 40
_DECISIONS = [*undoing.UNDOABLE, "undo", "erase", "suspend_rule", "resume_rule", *SWITCHING]


def _filters(request: HttpRequest) -> list[Filter]:
    actors = {"": _("Anyone"), "person": _("People"), "machine": _("Machine"), "agent": _("Agents")}
    by = Filter("by", _("Who acted"), actors)
    # Agents decide nothing, so their entries are always listed in full.
    if by.chosen(request) == ActorKind.AGENT:
        return [by]
    return [by, Filter("show", _("Entries to show"), {"": _("Decisions only"), "all": _("Everything")})]


def _listed(request: HttpRequest, caller: Caller) -> list[QuerySet[Entry]]:
    chosen = {one.parameter: one.chosen(request) for one in _filters(request)}
    listed = Entry.objects.filter(chain_id=caller.setup.id)
    if chosen.get("show", "all") == "all":
        return [listed.filter(actor_kind=chosen["by"]) if chosen["by"] else listed]
    kinds = [chosen["by"]] if chosen["by"] else [ActorKind.PERSON, ActorKind.MACHINE]
    return [listed.filter(actor_kind=kind, action__in=_DECISIONS) for kind in kinds]


@in_base
@require_safe
def entries(request: HttpRequest, caller: Caller) -> HttpResponse:
    seen = ledger_length(caller)
    page, cursor = newest_of(request, _listed(request, caller), "position", ENTRIES_A_PAGE)
    context = {"seen": seen, "entries": show_entries(caller.setup, page), "cursor": cursor}
    template = "review/_entries.html" if is_htmx(request) else "review/ledger.html"
    return show(request, caller, template, context | {"filters": _filters(request)})


@in_base
@require_POST
def act(request: HttpRequest, caller: Caller, entry_id: int) -> HttpResponse:
    caller.require(undoing.role_to_undo(caller, entry_id) if "undo" in request.POST else Role.EDITOR)
    entry = find_entry(caller, entry_id)
    try:
        added = _act(request, caller, entry)
    except (Clash, Invalid) as refusal:
        return _show_refused(request, caller, entry_id, refusal)
    if is_htmx(request):
        return _show_changed(request, caller, entry_id, added)
    query = request.GET.dict() | {"after": str(entry.position + 1)}
    return redirect(reverse("ledger", args=[caller.setup.base.slug], query=query))


def _act(request: HttpRequest, caller: Caller, entry: Entry) -> int:
    if "undo" in request.POST:
        return undo_as_seen(request, caller)
    if (action := request.POST.get("action")) in ("right", "wrong"):
        with as_seen(request, caller, same_matter(entry.details)):
            return spot_check(caller, entry.id, right=action == "right", why=reason(request))
    return _accept_after_all(request, caller, entry)


def _accept_after_all(request: HttpRequest, caller: Caller, entry: Entry) -> int:
    with as_seen(request, caller, same_matter(entry.details)):
        claim = show_entry(caller, entry.id).taken_back
        if claim is None:
            raise Clash(_("This entry is not an automatic commit that was undone."))
        return deciding.accept_claim(caller, claim.id, why=reason(request))


def _show_changed(request: HttpRequest, caller: Caller, entry_id: int, added_id: int) -> HttpResponse:
    seen = ledger_length(caller)
    own = find_entry(caller, added_id)
    # An undo can bring more entries with it: commits on the parted entities, or the breaker's trip.
    since = [part.filter(position__gte=own.position) for part in _listed(request, caller)]
    added = show_entries(caller.setup, newest_of(request, since, "position", ENTRIES_A_PAGE)[0])
    context = {"seen": seen, "shown": show_entry(caller, entry_id), "added": added}
    context["check_id"] = own.id if own.action == "spot_check" else None
    return show(request, caller, "review/_changed_entry.html", context)


def _show_refused(request: HttpRequest, caller: Caller, entry_id: int, refusal: Refusal) -> HttpResponse:
    seen, shown = ledger_length(caller), show_entry(caller, entry_id)
    template = "review/_changed_entry.html" if is_htmx(request) else "review/ledger.html"
    return show(request, caller, template, {"seen": seen, "shown": shown, "entries": [shown]}, refusal)
