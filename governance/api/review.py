from datetime import datetime
from typing import Any, Literal

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import Field
from typing_extensions import TypedDict

from governance.api.replies import Decided, decided
from governance.attention import deciding
from governance.attention.cards import CardView, View, view_cards
from governance.attention.today import open_cards, todays_cards
from governance.governor.views import PairView
from governance.inputs import NO_REASON, Name, OptionalName, ReasonIn
from governance.models import Card
from graph.api.common import caller_of, is_number, parse_id, reply
from graph.api.paging import Page, Paging, paged
from graph.describing import Named, named
from graph.errors import Refusal, RefusalOut
from graph.values import served

router = Router(tags=["Deciding"])


class OptionOut(TypedDict):
    id: str
    label: str
    value: Any


class CardOut(TypedDict):
    id: str
    kind: str
    question: str
    reason: str | None
    explanation: str
    subject: Named | None
    predicate: str | None
    value: Any
    pair: list[str] | None
    options: list[OptionOut]
    recommended: str | None
    recommended_because: str | None
    version: str | None
    opened_at: datetime


class CardAnswerIn(ReasonIn):
    option: Name
    version: OptionalName = Field("", description="The card's `version`, to refuse the answer if its values changed.")


class BulkIn(ReasonIn):
    cards: list[Name] = Field(max_length=deciding.BULK_AT_MOST)
    option: Literal["accept", "reject", "none", "merge", "keep", "recommended"]


class BulkOut(TypedDict):
    results: list[Decided | RefusalOut]


def _describe_card(view: View) -> CardOut:
    card = view.card
    described: CardOut = {
        "id": str(card.id),
        "kind": card.kind,
        "question": view.question,
        "reason": card.reason or None,
        "explanation": view.explanation,
        "subject": None,
        "predicate": None,
        "value": None,
        "pair": None,
        "options": [
            {"id": o.id, "label": o.label, "value": served(o.side.lead) if o.side else None} for o in view.options
        ],
        "recommended": view.recommended,
        "recommended_because": None,
        "version": view.version or None,
        "opened_at": card.opened_at,
    }
    if isinstance(view, PairView):
        described["pair"] = [str(view.pair.left_id), str(view.pair.right_id)]
    elif isinstance(view, CardView):
        described["recommended_because"] = view.recommendation.why or None
        described["subject"] = named(view.subject) if view.subject and card.subject_id else None
        described["predicate"] = view.predicate.name
        described["value"] = served(view.sides[0].lead) if card.kind == Card.Kind.CLAIM and view.sides else None
    return described


@router.get("/{base}/review", response=Page[CardOut])
def list_cards(
    request: HttpRequest,
    base: str,
    paging: Query[Paging],
    kind: Literal["", "claim", "conflict", "duplicate", "cardinality", "rule"] = "",
    today: bool = False,
) -> HttpResponse:
    """The open cards, best first."""
    caller = caller_of(request, base)
    cards = open_cards(caller, kind=kind)
    if today:
        # By id alone: given the base too, the planner would read all of its open cards.
        cards = Card.objects.filter(id__in=[c.id for c in todays_cards(caller.setup.id) if kind in ("", c.kind)])
    return paged(cards, paging, lambda shown: map(_describe_card, view_cards(caller.setup, shown)), ["rank", "id"])


@router.post("/{base}/review/{card_id}", response=Decided)
def answer(request: HttpRequest, base: str, card_id: str, body: CardAnswerIn) -> HttpResponse:
    caller = caller_of(request, base)
    entry = deciding.answer_card(caller, parse_id(card_id), body.option, why=body.why, version=body.version)
    return decided(entry)


@router.post("/{base}/review", response=BulkOut)
def answer_in_bulk(request: HttpRequest, base: str, body: BulkIn) -> HttpResponse:
    """Gives each card the same answer, or its `recommended` one. They apply, but teach nothing."""
    caller, ids = caller_of(request, base), [int(card) if is_number(card) else 0 for card in body.cards]
    versions = dict.fromkeys(ids, "")
    answered = dict(zip(versions, deciding.answer_in_bulk(caller, versions, body.option, why=body.why), strict=True))
    results = (answered[card_id] for card_id in ids)
    return reply({"results": [one.as_json() if isinstance(one, Refusal) else {"entry": str(one)} for one in results]})


@router.post("/{base}/claims/{claim_id}/accept", response=Decided)
def accept_rejected_claim(request: HttpRequest, base: str, claim_id: str, body: ReasonIn = NO_REASON) -> HttpResponse:
    """Decides again on a rejected claim, as after undoing an automatic commit by mistake."""
    return decided(deciding.accept_claim(caller_of(request, base), parse_id(claim_id), why=body.why))
