"""Automatic: what was decided with no question asked, spot checks of it, and what stands on the reader's word."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from governance.attention.overtaking import ledger_length
from governance.attention.spot_checks import offered_checks
from governance.undoing import words_of
from graph.access import Caller
from ledger.models import ActorKind, Entry
from review.shown.entries import AUTOMATIC_ACTIONS, show_entries
from review.views.common import in_base, is_htmx, show
from review.views.paging import newest_of

ENTRIES_A_PAGE = 20


@in_base
@require_safe
def automatic(request: HttpRequest, caller: Caller) -> HttpResponse:
    seen, checks = ledger_length(caller), offered_checks(caller)
    decided = Entry.objects.filter(chain_id=caller.setup.id, actor_kind=ActorKind.MACHINE, action__in=AUTOMATIC_ACTIONS)
    page, cursor = newest_of(request, [decided.exclude(id__in=[one.id for one in checks])], "position", ENTRIES_A_PAGE)
    shown = show_entries(caller.setup, [*checks, *page])
    context = {"seen": seen, "checks": shown[: len(checks)], "entries": shown[len(checks) :], "cursor": cursor}
    return show(request, caller, "review/_entries.html" if is_htmx(request) else "review/automatic.html", context)


@in_base
@require_safe
def my_word(request: HttpRequest, caller: Caller) -> HttpResponse:
    seen = ledger_length(caller)
    page, cursor = newest_of(request, [words_of(caller).select_related("entry")], "id", ENTRIES_A_PAGE)
    entries = show_entries(caller.setup, [word.entry for word in page])
    context = {"seen": seen, "entries": entries, "cursor": cursor, "own_word": True}
    return show(request, caller, "review/_entries.html" if is_htmx(request) else "review/my_word.html", context)
