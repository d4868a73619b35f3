"""What every page of a base shares: the caller, the time zone, refusals, and the header's context."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django_htmx.http import HttpResponseClientRedirect

from governance.governor.breaker import UNDOS_TO_TRIP
from graph.access import Caller, enter
from graph.errors import Refusal
from graph.models import Role, Rule, User
from graph.setup import current_setup
from review.day import day_of
from review.shown.switch import ShownSwitch

_View = Callable[..., HttpResponseBase]


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def in_base(view: _View) -> _View:
    """Calls `view(request, caller, ...)` for a member, in the base's time zone."""

    # The CSRF check comes after the session's, so that someone whose cookies are gone is sent to sign in.
    @csrf_exempt
    @never_cache
    @wraps(view)
    def entering(request: HttpRequest, slug: str, **ids: int) -> HttpResponseBase:
        if not isinstance(request.user, User):
            return _to_sign_in(request, slug)
        try:
            caller = enter(slug, user=request.user)
            with timezone.override(caller.setup.zone):
                return csrf_protect(view)(request, caller, **ids)
        except Refusal as refusal:
            return _refused(request, refusal)

    return entering


def _to_sign_in(request: HttpRequest, slug: str) -> HttpResponse:
    queue = reverse("review", args=[slug])
    if not is_htmx(request):
        return redirect_to_login(request.get_full_path() if request.method == "GET" else queue)
    # The browser would follow a plain redirect unseen, and htmx would put the sign-in page inside a card.
    page = urlsplit(request.headers.get("HX-Current-URL", queue))
    return HttpResponseClientRedirect(redirect_to_login(f"{page.path}?{page.query}" if page.query else page.path).url)


def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if is_htmx(request):
        return HttpResponse(refusal.message, status=refusal.status, content_type="text/plain; charset=utf-8")
    template = {403: "403.html", 404: "404.html"}.get(refusal.status, "400.html")
    return render(request, template, {"refusal": refusal.message}, status=refusal.status)


def show(
    request: HttpRequest, caller: Caller, template: str, context: dict[str, Any], refusal: Refusal | None = None
) -> HttpResponse:
    # An undo in this very request may have tripped the breaker.
    setup = current_setup(caller.setup.id) if request.method == "POST" else caller.setup
    day = context.get("day") or day_of(request, caller)
    suspended = [rule for rule in setup.rules.values() if rule.state == Rule.State.SUSPENDED]
    shared = {
        "base": setup.base,
        "switch": ShownSwitch(setup.base),
        "may_decide": caller.has(Role.EDITOR),
        "may_administer": caller.has(Role.ADMIN),
        "day": day,
        "suspended_rules": suspended,
        "tripped_rules": [rule for rule in suspended if len(rule.undos) >= UNDOS_TO_TRIP],
        "refusal": refusal.message if refusal else "",
    }
    return render(request, template, shared | context, status=refusal.status if refusal else 200)
