from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from ninja import Query, Router

from governance.outside.departing import ANSWER, EXPORT, AnswerIn, ExportIn, record_answer, record_export
from graph.api.common import caller_of, parse_id, reply
from graph.api.paging import Page, Paging, paged
from graph.departures import AnswerOut, ExportOut, departures_seen_by, describe_answer, describe_export, find_departure
from graph.exports import FORMATS
from graph.exports.response import download
from graph.recalls import RecallPage, page_of_recalls

router = Router(tags=["Answers, exports and recalls"])
_FILE = {
    "responses": {
        200: {"content": {media_type: {"schema": {"type": "string"}} for media_type, _, _ in FORMATS.values()}}
    }
}


@router.post("/{base}/answers", response={201: AnswerOut})
def give_answer(request: HttpRequest, base: str, body: AnswerIn) -> HttpResponse:
    """Records an answer that was given from these facts, so that it can be recalled."""
    return reply(describe_answer(record_answer(caller_of(request, base), body)), 201)


@router.get("/{base}/answers", response=Page[AnswerOut])
def list_answers(request: HttpRequest, base: str, paging: Query[Paging]) -> HttpResponse:
    """Newest first. An agent sees its own."""
    answers = departures_seen_by(caller_of(request, base), ANSWER)
    return paged(answers, paging, lambda shown: map(describe_answer, shown), ["-id"])


@router.get("/{base}/answers/{answer_id}", response=AnswerOut)
def get_answer(request: HttpRequest, base: str, answer_id: str) -> HttpResponse:
    return reply(describe_answer(find_departure(caller_of(request, base), ANSWER, parse_id(answer_id))))


@router.post("/{base}/exports", response={201: ExportOut})
def take_export(request: HttpRequest, base: str, body: ExportIn) -> HttpResponse:
    """Records an export of the facts that hold now. GET its `url` with the same token."""
    caller = caller_of(request, base)
    return reply(describe_export(caller, record_export(caller, body)), 201)


@router.get("/{base}/exports", response=Page[ExportOut])
def list_exports(request: HttpRequest, base: str, paging: Query[Paging]) -> HttpResponse:
    """Newest first. An agent sees its own."""
    caller = caller_of(request, base)
    exports = departures_seen_by(caller, EXPORT)
    return paged(exports, paging, lambda shown: (describe_export(caller, export) for export in shown), ["-id"])


@router.get("/{base}/exports/{export_id}", url_name="download_export", openapi_extra=_FILE)
def download_export(request: HttpRequest, base: str, export_id: str) -> StreamingHttpResponse:
    """Streams the facts as they were believed when the export was recorded."""
    caller = caller_of(request, base)
    return download(caller, find_departure(caller, EXPORT, parse_id(export_id)))


@router.get("/{base}/recalls", response=RecallPage)
def list_recalls(request: HttpRequest, base: str, paging: Query[Paging]) -> HttpResponse:
    """Oldest first. An agent sees those of its own answers and exports, and polls for more with the last `cursor`."""
    return reply(page_of_recalls(caller_of(request, base), paging))
