from collections.abc import Iterator, Sequence
from datetime import datetime

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from typing_extensions import TypedDict

from governance.api.replies import Decided, Sampled, decided, describe_sample
from governance.inputs import NO_REASON, ReasonIn, RetractionIn
from governance.models import Retraction
from governance.retractions.erasing import erase
from governance.retractions.preview import preview_retraction
from governance.retractions.retracting import progress_of, retract
from governance.retractions.targets import draft_retraction
from graph.api.common import caller_of, parse_id, reply
from graph.api.paging import Page, Paging, paged
from graph.models import Import, Role

router = Router(tags=["Retracting"])


class Retracted(TypedDict):
    entry: str | None
    observations: int
    facts: int
    returning: int
    exact: bool
    sample: list[Sampled]


class RetractionOut(TypedDict):
    entry: str
    kind: str
    name: str
    undone: bool
    slots: int
    slots_done: int


class ImportOut(TypedDict):
    id: str
    name: str
    started_at: datetime


@router.post("/{base}/retractions", response=Retracted)
def make_retraction(request: HttpRequest, base: str, body: RetractionIn) -> HttpResponse:
    """`facts` counts the served facts that fall. Past 2,000 slots it is an estimate, and `exact` is false."""
    caller = caller_of(request, base)
    retraction = draft_retraction(caller, body)
    preview = preview_retraction(caller.setup, retraction)
    entry = None if body.preview else str(retract(caller, retraction, why=body.why))
    counts = {name: getattr(preview, name) for name in ("observations", "facts", "returning", "exact")}
    return reply({"entry": entry, **counts, "sample": describe_sample(caller.setup, preview.sample)})


@router.get("/{base}/retractions", response=Page[RetractionOut])
def list_retractions(request: HttpRequest, base: str, paging: Query[Paging]) -> HttpResponse:
    """Newest first. `slots` is the size of the job that a large one, or its undo, left for the worker."""
    caller = caller_of(request, base)
    caller.require(Role.VIEWER)

    def describe(retractions: Sequence[Retraction]) -> Iterator[RetractionOut]:
        for one, (done, slots) in zip(retractions, progress_of(retractions), strict=True):
            entry = str(one.entry_id)
            yield RetractionOut(
                entry=entry, kind=one.kind, name=one.name, undone=one.undone, slots=slots, slots_done=done
            )

    return paged(Retraction.objects.of(caller.setup.id), paging, describe, ["-id"])


@router.post("/{base}/observations/{observation_id}/erase", response=Decided)
def erase_observation(request: HttpRequest, base: str, observation_id: str, body: ReasonIn = NO_REASON) -> HttpResponse:
    """Retracts it, and removes its words for good. This cannot be undone."""
    return decided(erase(caller_of(request, base), parse_id(observation_id), why=body.why))


@router.get("/{base}/imports", response=Page[ImportOut])
def list_imports(request: HttpRequest, base: str, paging: Query[Paging]) -> HttpResponse:
    """Newest first. A standing rule or a retraction can name one."""
    caller = caller_of(request, base)
    caller.require(Role.VIEWER)

    def describe(imports: Sequence[Import]) -> list[ImportOut]:
        return [{"id": str(one.id), "name": one.name, "started_at": one.started_at} for one in imports]

    return paged(Import.objects.of(caller.setup.id), paging, describe, ["-id"])
