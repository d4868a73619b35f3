from django.http import HttpRequest, HttpResponse
from ninja import Router
from typing_extensions import TypedDict

from governance.gate.receipts import Receipt
from governance.intake.mail.reading import read_message
from governance.intake.together import write_together
from graph.api.common import caller_of, reply

router = Router(tags=["Observations"])
_RAW_MESSAGE = {"requestBody": {"required": True, "content": {"message/rfc822": {"schema": {"type": "string"}}}}}


class Quoted(TypedDict):
    id: str
    author: str | None
    text: str


class MailReceipt(Receipt):
    text: str
    quoted: list[Quoted]


@router.post("/{base}/mail", response={201: MailReceipt, 200: MailReceipt}, openapi_extra=_RAW_MESSAGE)
def write_mail(request: HttpRequest, base: str, source: str = "mail") -> HttpResponse:
    """Records a raw message. `text` is its sender's own words, and what it quotes or forwards is recorded apart."""
    caller = caller_of(request, base)
    caller.require_source(caller.setup.source(source), source)
    own, *quoted = read_message(request.body, source)
    written, *copies = write_together(caller, [own, *quoted])
    described = [
        Quoted(id=str(copy.observation_id), author=one.author or None, text=one.text)
        for one, copy in zip(quoted, copies, strict=True)
    ]
    return reply({**written.receipt(), "text": own.text, "quoted": described}, 201 if written.new else 200)
