"""Bounds a request's body where Django does not: when no length is declared, and when it holds files."""

from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.utils import translation

from graph.errors import request_too_large

# Room for the fields of a form around a file of the full size.
_ENVELOPE = 64 * 1024


def with_bounded_bodies(application: WSGIApplication) -> WSGIApplication:
    most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE + _ENVELOPE

    def bounded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
            if not environ.get("CONTENT_LENGTH"):  # Django would take a chunked body for an empty one.
                body = environ["wsgi.input"].read(most + 1)
                environ |= {"CONTENT_LENGTH": str(len(body)), "wsgi.input": BytesIO(body)}
            # The API refuses in its own shape. A form's files would be spooled to disk without end.
            if int(environ["CONTENT_LENGTH"]) > most and not environ["PATH_INFO"].startswith("/api/"):
                start_response("413 Content Too Large", [("Content-Type", "text/plain; charset=utf-8")])
                with translation.override(translation.get_language_from_request(WSGIRequest(environ))):
                    return [request_too_large().message.encode()]
        return application(environ, start_response)

    return bounded
