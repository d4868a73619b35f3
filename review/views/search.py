from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from graph.access import Caller
from graph.api.exploring import describe_results
from graph.asking import number_in
from graph.search import search
from graph.search.query import LONGEST_QUERY, Query
from review.views.common import in_base, is_htmx, show

HITS_A_PAGE = 10


@in_base
@require_safe
def search_page(request: HttpRequest, caller: Caller) -> HttpResponse:
    query, offset = Query(request.GET.get("q", "")), number_in(request.GET.get("after", ""))
    results = search(caller, query.text, limit=HITS_A_PAGE, offset=offset)
    context = {
        "query": query,
        "longest": LONGEST_QUERY,
        "found": describe_results(results),
        "cursor": offset + HITS_A_PAGE if results.more else "",
    }
    part = "review/search/_hits.html" if offset else "review/search/_results.html"
    return show(request, caller, part if is_htmx(request) else "review/search.html", context)
