from django.http import HttpRequest, HttpResponse
from ninja import Router

from governance.api.replies import Decided, decided
from governance.attention import stating
from governance.inputs import CorrectionIn, OptionalName, StatementIn
from graph.api.common import caller_of, parse_id

router = Router(tags=["Deciding"])


class CardCorrectionIn(CorrectionIn):
    version: OptionalName = ""


@router.post("/{base}/review/{card_id}/correct", response=Decided)
def answer_with_another_value(request: HttpRequest, base: str, card_id: str, body: CardCorrectionIn) -> HttpResponse:
    caller = caller_of(request, base)
    entry = stating.correct_card(caller, parse_id(card_id), body.value, why=body.why, version=body.version)
    return decided(entry)


@router.post("/{base}/statements", response=Decided)
def state_fact(request: HttpRequest, base: str, body: StatementIn) -> HttpResponse:
    """An editor's own observation, which commits at once."""
    return decided(stating.state_fact(caller_of(request, base), body))


@router.post("/{base}/facts/{fact_id}/correct", response=Decided)
def correct_fact(request: HttpRequest, base: str, fact_id: str, body: CorrectionIn) -> HttpResponse:
    """Rejects the fact, and puts the editor's value in its place for all of its time."""
    entry = stating.correct_fact(caller_of(request, base), parse_id(fact_id), body.value, why=body.why)
    return decided(entry)
