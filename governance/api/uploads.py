from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import Query, Router
from pydantic import Field

from governance.inputs import OptionalName
from governance.intake.loading import Options
from governance.intake.uploading import Upload, upload
from graph.api.common import caller_of, reply
from graph.errors import Invalid

router = Router(tags=["Uploads"])
_FILE = {"requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}}


class UploadIn(Options):
    name: OptionalName = Field("", description="the file's name, such as orders.csv")
    preview: bool = Field(False, description="tell how the file is read, and change nothing")


@router.post("/{base}/uploads", response=Upload, openapi_extra=_FILE)
def upload_file(request: HttpRequest, base: str, query: Query[UploadIn]) -> HttpResponse:
    """Loads the body as a CSV, TSV, .xlsx, text or Markdown file. A changed file revises what changed."""
    caller = caller_of(request, base)
    # A misspelt `preview` must not load the file.
    if unknown := request.GET.keys() - UploadIn.model_fields.keys():
        raise Invalid(_("Unknown field"), min(unknown))
    if request.content_type == "multipart/form-data":
        raise Invalid(_("Send the file itself as the body, as curl does with --data-binary."), "body")
    return reply(upload(caller, query.name, request.body, query, preview=query.preview))
