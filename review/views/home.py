from typing import cast

from django.contrib.auth.decorators import login_required
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from governance.models import Tally
from governance.tallies import OPEN
from graph.access import bases_of
from graph.models import User
from review.admin.guide import guide_url


@never_cache
@login_required
def home(request: HttpRequest) -> HttpResponse:
    mine = bases_of(cast(User, request.user))
    bases = list(mine.order_by("name"))
    if len(bases) == 1:
        return redirect("review", bases[0].slug)
    waiting = dict(Tally.objects.filter(base__in=mine, measure=OPEN).values_list("base_id").annotate(Sum("count")))
    counted = [(base, waiting.get(base.pk, 0)) for base in bases]
    return render(request, "review/home.html", {"bases": counted, "guide_url": guide_url()})
