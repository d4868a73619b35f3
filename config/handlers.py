"""Assembles what a request passes before it reaches its view."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from config.bodies import with_bounded_bodies
from config.proxy import behind_proxy


def web_application() -> WSGIApplication:
    return with_bounded_bodies(behind_proxy(_by_audience()))


def _by_audience() -> WSGIApplication:
    """Agents send a token and no cookie, so their requests skip the middleware that only pages need."""
    # A handler reads the setting once, as it is made.
    for_pages, everything = WSGIHandler(), settings.MIDDLEWARE
    settings.MIDDLEWARE = [name for name in everything if name not in settings.PAGE_MIDDLEWARE]
    for_agents, settings.MIDDLEWARE = WSGIHandler(), everything

    def dispatch(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        handler = for_agents if environ["PATH_INFO"].startswith("/api/v1/bases/") else for_pages
        return handler(environ, start_response)

    return dispatch
