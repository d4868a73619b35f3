from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from governance.governor.breaker import switch_governance
from graph.access import Caller
from graph.errors import Invalid
from review.views.common import in_base, is_htmx
from review.views.rows import reason


@in_base
@require_POST
def switch(request: HttpRequest, caller: Caller) -> HttpResponse:
    """The form names the state that it wants, so a stale page cannot flip the switch the wrong way."""
    wanted = request.POST.get("governance")
    if wanted not in ("on", "off"):
        raise Invalid(_("Governance is either on or off."), "governance")
    switch_governance(caller, on=wanted == "on", why=reason(request))
    return HttpResponseClientRefresh() if is_htmx(request) else redirect("decisions", caller.setup.base.slug)
