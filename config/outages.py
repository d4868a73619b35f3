"""Tells an outage from a bug, and answers it with a 503 that says when to try again."""

import errno
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from governance.writers import NoTurn
from graph.api.common import refused
from graph.errors import Unavailable

DOWN = gettext_noop("The database does not answer. Try again shortly.")
BUSY = gettext_noop("Another change has held the database for too long. Try again shortly.")
FULL = gettext_noop("The server cannot write to its disk, which may be full. Try again shortly.")
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_CANTOPEN: DOWN,
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: FULL,
}
# By SQLSTATE, or else by its class. A lost connection has none.
_BY_POSTGRES_CODE = {"": DOWN, "08": DOWN, "40": BUSY, "53": DOWN, "53100": FULL, "55P03": BUSY, "57": DOWN, "58": FULL}
logger = logging.getLogger(__name__)


def _outage_behind(error: Exception) -> str | None:
    """Both databases also report some faulty queries as operational errors."""
    if isinstance(error, NoTurn):
        return BUSY
    if isinstance(error, OSError):
        return FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else None
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    if isinstance(error.__cause__, sqlite3.Error):
        return _BY_SQLITE_CODE.get(getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF)
    code = getattr(error.__cause__, "sqlstate", None) or ""
    return _BY_POSTGRES_CODE.get(code) or _BY_POSTGRES_CODE.get(code[:2])


def _refusal_for(error: Exception) -> Unavailable | None:
    """The cause can name hosts and paths, so only the log has it."""
    if (outage := _outage_behind(error)) is None:
        return None
    logger.error("A request met an outage: %s", str(error).partition("\n")[0])
    return Unavailable(_(outage))


@contextmanager
def refusing_outages() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if refusal := _refusal_for(error):
            raise refusal from error
        raise


class OutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if (refusal := _refusal_for(error)) is None:
            return None
        if request.path.startswith("/api/"):
            return refused(refusal)
        # With no request, the page reads no session.
        page = render_to_string("503.html", {"message": refusal.message})
        return HttpResponse(page, status=refusal.status, headers=refusal.headers)
