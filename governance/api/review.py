from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal, NotRequired

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import Field
from typing_extensions import TypedDict

from governance import deciding, stating, undoing
from governance.attention import count_open, open_cards, todays_cards
from governance.cards import CardView, View, view_cards
from governance.governor.views import PairView
from governance.inputs import CorrectionIn, Name, OptionalName, ReasonIn, StatementIn
from governance.models import Card
from governance.narration import narrate
from governance.status import ModelStatus, is_busy, model_status
from graph.api.common import Page, Paging, caller_of, is_number, paged, parse_id, reply
from graph.describing import Named, named
from graph.errors import Refusal
from graph.models import Role
from graph.setup import current_setup
from graph.values import served
from ledger.models import Actor, Entry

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


class EntryOut(TypedDict):
    id: str
    at: datetime
    actor: Actor
    action: str
    why: str | None
    summary: str
    undoes: str | None
    hash: str


class Decided(TypedDict):
    entry: str


class StatusOut(TypedDict):
    governance: bool
    busy: bool
    cards: int
    model: NotRequired[ModelStatus]


class AnswerIn(ReasonIn):
    option: Name
    version: OptionalName = Field("", description="The card's `version`, to refuse the answer if its values changed.")


class CardCorrectionIn(CorrectionIn):
    version: OptionalName = ""


class BulkIn(ReasonIn):
    cards: list[Name] = Field(max_length=deciding.BULK_AT_MOST)
    option: Literal["accept", "reject", "none", "merge", "keep", "recommended"]


class BulkOut(TypedDict):
    results: list[Decided | dict[str, Any]]


_NO_REASON = ReasonIn(why="")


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
        cards = cards.filter(id__in=[card.id for card in todays_cards(caller.setup.id)])
    return paged(cards, paging, lambda shown: map(_describe_card, view_cards(caller.setup, shown)), ["rank", "id"])


@router.post("/{base}/review/{card_id}", response=Decided)
def answer(request: HttpRequest, base: str, card_id: str, body: AnswerIn) -> HttpResponse:
    caller = caller_of(request, base)
    entry = deciding.answer_card(caller, parse_id(card_id), body.option, why=body.why, version=body.version)
    return reply({"entry": str(entry)})


@router.post("/{base}/review", response=BulkOut)
def answer_in_bulk(request: HttpRequest, base: str, body: BulkIn) -> HttpResponse:
    """Gives each card the same answer, or its `recommended` one. They apply, but teach nothing."""
    caller, ids = caller_of(request, base), [int(card) if is_number(card) else 0 for card in body.cards]
    versions = dict.fromkeys(ids, "")
    answered = dict(zip(versions, deciding.answer_in_bulk(caller, versions, body.option, why=body.why), strict=True))
    results = (answered[card_id] for card_id in ids)
    return reply({"results": [one.as_json() if isinstance(one, Refusal) else {"entry": str(one)} for one in results]})


@router.post("/{base}/review/{card_id}/correct", response=Decided)
def answer_with_another_value(request: HttpRequest, base: str, card_id: str, body: CardCorrectionIn) -> HttpResponse:
    caller = caller_of(request, base)
    entry = stating.correct_card(caller, parse_id(card_id), body.value, why=body.why, version=body.version)
    return reply({"entry": str(entry)})


@router.post("/{base}/statements", response=Decided)
def state_fact(request: HttpRequest, base: str, body: StatementIn) -> HttpResponse:
    """An editor's own observation, which commits at once."""
    return reply({"entry": str(stating.state_fact(caller_of(request, base), body))})


@router.post("/{base}/facts/{fact_id}/correct", response=Decided)
def correct_fact(request: HttpRequest, base: str, fact_id: str, body: CorrectionIn) -> HttpResponse:
    """Rejects the fact, and puts the editor's value in its place for all of its time."""
    entry = stating.correct_fact(caller_of(request, base), parse_id(fact_id), body.value, why=body.why)
    return reply({"entry": str(entry)})


@router.post("/{base}/claims/{claim_id}/accept", response=Decided)
def accept_rejected_claim(request: HttpRequest, base: str, claim_id: str, body: ReasonIn = _NO_REASON) -> HttpResponse:
    """Decides again on a rejected claim, as after undoing an automatic commit by mistake."""
    return reply({"entry": str(deciding.accept_claim(caller_of(request, base), parse_id(claim_id), why=body.why))})


def describe_entries(entries: Sequence[Entry]) -> list[EntryOut]:
    return [
        {
            "id": str(entry.id),
            "at": entry.at,
            "actor": Actor(entry.actor_kind, entry.actor_name),
            "action": entry.action,
            "why": entry.why or None,
            "summary": summary,
            "undoes": str(entry.undoes_id) if entry.undoes_id else None,
            "hash": entry.hash,
        }
        for entry, summary in zip(entries, narrate(entries), strict=True)
    ]


@router.get("/{base}/ledger", response=Page[EntryOut])
def list_ledger(request: HttpRequest, base: str, paging: Query[Paging]) -> HttpResponse:
    """Newest first."""
    caller = caller_of(request, base)
    caller.require(Role.VIEWER)
    return paged(Entry.objects.filter(chain_id=caller.setup.id), paging, describe_entries, ["-position"])


@router.post("/{base}/ledger/{entry_id}/undo", response=Decided)
def undo(request: HttpRequest, base: str, entry_id: str, body: ReasonIn = _NO_REASON) -> HttpResponse:
    """Undoing an answer reopens its card. Undoing an automatic commit rejects that value."""
    return reply({"entry": str(undoing.undo(caller_of(request, base), parse_id(entry_id), why=body.why))})


@router.get("/{base}/status", response=StatusOut, tags=["Reading"])
def status(request: HttpRequest, base: str) -> HttpResponse:
    """`busy` is true while a change is still being carried to the slots that it reached."""
    base_id = caller_of(request, base).setup.id
    # Read first: work that ends meanwhile must not leave older figures looking final.
    busy = is_busy(base_id)
    state = {"governance": current_setup(base_id).base.governance, "busy": busy, "cards": count_open(base_id).total()}
    return reply(state | ({"model": model} if (model := model_status(base_id)) else {}))
