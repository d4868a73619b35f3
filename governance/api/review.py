from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import Field
from typing_extensions import TypedDict

from governance import deciding, undoing
from governance.cards import CardView, open_cards, view_cards
from governance.governor.views import PairView
from governance.inputs import Name, OptionalName, ReasonIn
from governance.models import Card
from governance.narration import narrate
from governance.status import is_busy
from graph.api.common import Page, Paging, caller_of, paged, parse_id, reply
from graph.api.reading import Named, named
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


class AnswerIn(ReasonIn):
    option: Name
    version: OptionalName = Field("", description="The card's `version`, to refuse the answer if its values changed.")


_NO_REASON = ReasonIn(why="")


def _describe_card(view: CardView | PairView) -> CardOut:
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
        "recommended": None,
        "version": view.version or None,
        "opened_at": card.opened_at,
    }
    if isinstance(view, PairView):
        described["pair"], described["recommended"] = (
            [str(view.pair.left_id), str(view.pair.right_id)],
            view.recommended,
        )
    else:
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
    cards = open_cards(caller, kind=kind, today=today)
    return paged(cards, paging, lambda shown: map(_describe_card, view_cards(caller.setup, shown)), ["rank", "id"])


@router.post("/{base}/review/{card_id}", response=Decided)
def answer(request: HttpRequest, base: str, card_id: str, body: AnswerIn) -> HttpResponse:
    caller = caller_of(request, base)
    entry = deciding.answer_card(caller, parse_id(card_id), body.option, why=body.why, version=body.version)
    return reply({"entry": str(entry)})


@router.post("/{base}/claims/{claim_id}/accept", response=Decided)
def accept_rejected_claim(request: HttpRequest, base: str, claim_id: str, body: ReasonIn = _NO_REASON) -> HttpResponse:
    """Decides again on a rejected claim, as after undoing an automatic commit by mistake."""
    return reply({"entry": str(deciding.accept_claim(caller_of(request, base), parse_id(claim_id), why=body.why))})


def _describe_entries(entries: Sequence[Entry]) -> list[EntryOut]:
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
    return paged(Entry.objects.filter(chain_id=caller.setup.id), paging, _describe_entries, ["-position"])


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
    cards = Card.objects.filter(base_id=base_id, open=True).count()
    return reply({"governance": current_setup(base_id).base.governance, "busy": busy, "cards": cards})
