from collections.abc import Sequence
from datetime import datetime

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from typing_extensions import TypedDict

from governance import undoing
from governance.api.replies import Decided, decided
from governance.inputs import NO_REASON, ReasonIn
from governance.narration import narrate
from graph.api.common import caller_of, parse_id
from graph.api.paging import Page, Paging, paged
from graph.models import Role
from ledger.models import Actor, Entry

router = Router(tags=["Deciding"])


class EntryOut(TypedDict):
    id: str
    at: datetime
    actor: Actor
    action: str
    why: str | None
    summary: str
    undoes: str | None
    hash: str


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
def undo(request: HttpRequest, base: str, entry_id: str, body: ReasonIn = NO_REASON) -> HttpResponse:
    """Undoing an answer reopens its card. Undoing an automatic commit rejects that value."""
    return decided(undoing.undo(caller_of(request, base), parse_id(entry_id), why=body.why))
