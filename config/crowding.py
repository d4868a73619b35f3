"""A base's writes pass its lock one by one. Unchecked, those that wait would take every thread from the other bases."""

import re
from collections.abc import Callable
from threading import Lock, Semaphore
from weakref import WeakValueDictionary

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from config.processes import WEB_THREADS
from graph.api.common import refused
from graph.errors import TooMany

SHARE, WAIT_SECONDS = WEB_THREADS * 3 // 4, 1
_IN_A_BASE = re.compile(r"/api/v1/bases/([^/]+)")
_View = Callable[[HttpRequest], HttpResponse]


def share_threads(get_response: _View) -> _View:
    shares: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()
    finding = Lock()

    def within_its_share(request: HttpRequest) -> HttpResponse:
        if request.method == "GET" or not (base := _IN_A_BASE.match(request.path_info)):
            return get_response(request)
        with finding:
            share = shares.setdefault(base[1], Semaphore(SHARE))
        if not share.acquire(timeout=WAIT_SECONDS):
            message = _("Too many writes wait for this base. Nothing was changed, so send this one again.")
            return refused(TooMany(message, WAIT_SECONDS))
        try:
            return get_response(request)
        finally:
            share.release()

    return within_its_share
