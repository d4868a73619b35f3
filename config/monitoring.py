"""The addresses that load balancers and monitors ask. Only readiness is told to strangers."""

from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config.health import NO_DATABASE, database_answers, findings
from config.pulse import DEAD_AFTER
from governance.models import Pulse
from graph.api.common import reply

_View = Callable[[HttpRequest], HttpResponse]


def _for_monitors(view: _View) -> _View:
    """The token is a setting, so that it still works when the database does not, and opens nothing else."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        token = settings.MONITOR_TOKEN
        if token and constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}"):
            return view(request)
        advice = "Send the server's RATIFACT_MONITOR_TOKEN in the header “Authorization: Bearer TOKEN”.\n"
        return HttpResponse(advice, "text/plain; charset=utf-8", 401, headers={"WWW-Authenticate": "Bearer"})

    return never_cache(require_safe(guarded))


def ready(request: HttpRequest) -> HttpResponse:
    if database_answers():
        return HttpResponse("ok\n", content_type="text/plain")
    return HttpResponse(f"{NO_DATABASE}\n", status=503, content_type="text/plain")


@_for_monitors
def health(request: HttpRequest) -> HttpResponse:
    found = findings()
    processes = [] if found["database"] else Pulse.objects.order_by("kind", "process")
    report = {
        "healthy": not any(found.values()),
        "parts": {part: problem or "ok" for part, problem in found.items()},
        "processes": [
            {"kind": one.kind, "process": one.process, "alive": timezone.now() - one.at < DEAD_AFTER, "seen_at": one.at}
            for one in processes
        ],
    }
    return reply(report, 200 if report["healthy"] else 503)


@_for_monitors
def metrics(request: HttpRequest) -> HttpResponse:
    from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

    from config.metrics import exposition

    return HttpResponse(exposition(), content_type=CONTENT_TYPE_PLAIN_0_0_4)
