from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from governance.attention.overview import overview_of
from governance.attention.spot_checks import deciders
from graph.access import Caller
from review.plots import age_plot, reach_plot, rules_plot, share_as_text
from review.shown.records import checked_predicates, show_records
from review.views.common import in_base, show

SOURCES_A_PAGE = 20


@in_base
@require_safe
def overview(request: HttpRequest, caller: Caller) -> HttpResponse:
    # In this order, so that the deciders include each one that the weeks count.
    counted, rules, setup = overview_of(caller.setup), deciders(caller.setup.id), caller.setup
    predicate = setup.predicate(request.GET.get("predicate", ""))
    records = show_records(setup, named=request.GET.get("source", ""), predicate=predicate)
    context = {
        "overview": counted,
        "open": counted.open.total(),
        "decided": counted.automatic.total(),
        "share": share_as_text(counted.reached, counted.items),
        "reach": reach_plot(counted),
        "by_rule": rules_plot(counted, rules),
        "ages": age_plot(counted),
        "rules": rules,
        "records": Paginator(records, SOURCES_A_PAGE).get_page(request.GET.get("page")),
        "predicates": checked_predicates(setup),
        "predicate": predicate,
    }
    return show(request, caller, "review/overview.html", context)
