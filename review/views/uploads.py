from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from governance.inputs import validated
from governance.intake.files import UPLOAD_READERS
from governance.intake.loading import Options
from governance.intake.uploading import Upload, upload
from governance.intake.wording import how_read, read_as, warnings_about
from graph.access import Caller
from graph.errors import Invalid, Refusal, TooLarge
from graph.models import Role
from review.views.common import in_base, is_htmx, show


@in_base
@require_http_methods(["GET", "POST"])
def upload_page(request: HttpRequest, caller: Caller) -> HttpResponse:
    """The file stays in the form between its preview and its load, so the server keeps nothing."""
    caller.require(Role.EDITOR)
    template = "review/_upload.html" if is_htmx(request) else "review/upload.html"
    accept = ",".join(f".{kind}" for kind in UPLOAD_READERS)
    context: dict[str, object] = {"accept": accept, "given": request.POST.dict()}
    if request.method == "GET":
        return show(request, caller, template, context)
    try:
        result = _upload(request, caller)
    except Refusal as refusal:
        # htmx shows a 422 in place, and so takes away the preview of the file before.
        return show(request, caller, template, context, Invalid(refusal.message))
    columns = [(column.heading, read_as(column)) for column in result.file.columns if column.heading]
    context |= {"how": how_read(result.file), "warnings": warnings_about(result.file), "columns": columns}
    claims = {status: sum(counts.values()) for status, counts in result.loaded.claims.items()} if result.loaded else {}
    return show(request, caller, template, context | {"upload": result, "claims": claims})


def _upload(request: HttpRequest, caller: Caller) -> Upload:
    file, limit = request.FILES.get("file"), settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if file is None:
        raise Invalid(_("Choose a file."))
    if (file.size or 0) > limit:
        raise TooLarge(_("An upload holds at most %s MB.") % (limit // 2**20))
    options = validated(Options, {name: request.POST.get(name) for name in Options.model_fields})
    return upload(caller, file.name or "", file.read(), options, preview=request.POST.get("action") != "load")
