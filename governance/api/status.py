from typing import NotRequired

from django.http import HttpRequest, HttpResponse
from ninja import Router
from typing_extensions import TypedDict

from governance.attention.today import count_open
from governance.status import ModelStatus, is_busy, model_status
from graph.api.common import caller_of, reply
from graph.setup import current_setup

router = Router(tags=["Reading"])


class StatusOut(TypedDict):
    governance: bool
    busy: bool
    cards: int
    model: NotRequired[ModelStatus]


@router.get("/{base}/status", response=StatusOut)
def status(request: HttpRequest, base: str) -> HttpResponse:
    """`busy` is true until the background work of a change is done."""
    base_id = caller_of(request, base).setup.id
    # Read first: work that ends meanwhile must not leave older figures looking final.
    busy = is_busy(base_id)
    state = {"governance": current_setup(base_id).base.governance, "busy": busy, "cards": count_open(base_id).total()}
    return reply(state | ({"model": model} if (model := model_status(base_id)) else {}))
