from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from graph.access import Caller
from graph.exports import FORMATS, stream
from graph.models import Departure


def download(caller: Caller, export: Departure) -> StreamingHttpResponse:
    media_type, extension, _ = FORMATS[export.format]
    name = f"{caller.setup.base.slug}-{export.id}.{extension}"
    # A cached copy would keep words that have been erased since.
    headers = {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "no-store"}
    return StreamingHttpResponse(stream(caller, export), content_type=f"{media_type}; charset=utf-8", headers=headers)
