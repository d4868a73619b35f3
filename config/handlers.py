"""Agents send a token and no cookie, so their requests skip the middleware that only pages need."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler


def with_short_cut_for_agents(for_pages: WSGIApplication) -> WSGIApplication:
    # A handler reads the setting once, as it is made.
    everything = settings.MIDDLEWARE
    settings.MIDDLEWARE = [name for name in everything if name not in settings.PAGE_MIDDLEWARE]
    for_agents, settings.MIDDLEWARE = WSGIHandler(), everything

    def dispatch(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        handler = for_agents if environ["PATH_INFO"].startswith("/api/v1/bases/") else for_pages
        return handler(environ, start_response)

    return dispatch
