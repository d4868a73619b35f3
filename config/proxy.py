"""Tells Django who the client is, and whether it came by TLS, when a proxy stands between them."""

from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from granian.utils.proxies import wrap_wsgi_with_proxy_headers


def behind_proxy(application: WSGIApplication) -> WSGIApplication:
    scheme = urlsplit(settings.SITE_URL).scheme
    if settings.TRUSTED_PROXIES:
        application = wrap_wsgi_with_proxy_headers(application, settings.TRUSTED_PROXIES)

    def at_the_public_address(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # Unless a trusted proxy says otherwise. Taking the last hop's plain HTTP would redirect to HTTPS for ever.
        environ["wsgi.url_scheme"] = scheme
        return application(environ, start_response)

    return at_the_public_address
