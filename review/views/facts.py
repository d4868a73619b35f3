from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from graph.access import Caller
from graph.clusters import show_heads
from graph.facts import facts_at
from review.views.common import in_base, is_htmx, show
from review.views.paging import newest_of

FACTS_A_PAGE = 50


@in_base
@require_safe
def current_facts(request: HttpRequest, caller: Caller) -> HttpResponse:
    """Newest first, so that the effect of an answer is at the top."""
    [believed] = facts_at(caller.setup.id)
    page, cursor = newest_of(request, [believed.select_related("predicate")], "id", FACTS_A_PAGE)
    show_heads(page)
    template = "review/_facts.html" if is_htmx(request) else "review/facts.html"
    return show(request, caller, template, {"facts": page, "cursor": cursor})
