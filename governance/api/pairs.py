from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from typing import Any, Literal

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import Field
from typing_extensions import TypedDict

from governance import undoing
from governance.adjudication.traces import traces_with_words
from governance.adjudication.waiting import state_of
from governance.api.replies import Decided, decided
from governance.endpoint.attempts import Standing, standing_of
from governance.governor import splitting, verdicts
from governance.inputs import Name, Names, ReasonIn
from governance.models import AgentDecision
from graph.api.common import caller_of, parse_id, reply
from graph.api.paging import Page, Paging, paged
from graph.models import Role

router = Router(tags=["Duplicates"])


class PairIn(ReasonIn):
    left: Name
    right: Name
    verdict: Literal["merge", "keep"] | None = Field(None, description="An editor's decision. Without it, a proposal.")


class Proposed(TypedDict):
    id: str


class ActionIn(ReasonIn):
    action: Literal["accept", "override", "undo"]


class SplitIn(ReasonIn):
    sources: Names = []
    observations: Names = []


class Split(Decided):
    entity: str


class DecisionOut(TypedDict):
    id: str
    at: datetime
    pair: list[str]
    action: str
    status: str
    confidence: float
    reason: str
    judged_by: str
    waits_for: str | None
    problem: str | None
    held_by: str | None
    question: str | None
    precedents: list[dict[str, Any]]
    trace: list[dict[str, Any]]
    calls: int
    entry: str | None


@router.post("/{base}/pairs", response={200: Decided, 202: Proposed})
def propose_or_decide(request: HttpRequest, base: str, body: PairIn) -> HttpResponse:
    """Proposes a pair to the governor or, with an editor's `verdict`, decides it."""
    caller, left, right = caller_of(request, base), parse_id(body.left), parse_id(body.right)
    if body.verdict:
        return decided(verdicts.decide_pair(caller, left, right, body.verdict, why=body.why))
    return reply({"id": str(verdicts.propose_pair(caller, left, right))}, 202)


def _describe(standing: Standing | None, decisions: Sequence[AgentDecision]) -> Iterator[DecisionOut]:
    traces = traces_with_words(decisions)
    for decision in decisions:
        yield {
            "id": str(decision.id),
            "at": decision.at,
            "pair": [str(decision.pair.left_id), str(decision.pair.right_id)],
            "action": decision.action,
            "status": decision.status,
            "confidence": decision.confidence,
            "reason": decision.reason,
            "judged_by": decision.judged_by,
            "waits_for": state_of(decision, standing),
            "problem": decision.last_problem or None,
            "held_by": decision.held_by or None,
            "question": decision.asked or None,
            "precedents": decision.precedents,
            "trace": traces[decision.id],
            "calls": decision.calls,
            "entry": str(decision.entry_id) if decision.entry_id else None,
        }


@router.get("/{base}/decisions", response=Page[DecisionOut])
def list_decisions(request: HttpRequest, base: str, paging: Query[Paging]) -> HttpResponse:
    """Each of the governor's looks at a pair, newest first."""
    caller = caller_of(request, base)
    caller.require(Role.VIEWER)
    decisions = AgentDecision.objects.of(caller.setup.id).select_related("pair")
    return paged(decisions, paging, partial(_describe, standing_of(caller.setup.id)), ["-id"])


@router.post("/{base}/decisions/{decision_id}", response=Decided)
def act_on_decision(request: HttpRequest, base: str, decision_id: str, body: ActionIn) -> HttpResponse:
    """To override is to decide the opposite."""
    caller, number = caller_of(request, base), parse_id(decision_id)
    if body.action == "undo":
        return decided(undoing.undo_decision(caller, number, why=body.why))
    return decided(verdicts.review_decision(caller, number, accept=body.action == "accept", why=body.why))


@router.post("/{base}/entities/{entity_id}/split", response=Split)
def split(request: HttpRequest, base: str, entity_id: str, body: SplitIn) -> HttpResponse:
    """Moves what these sources or observations said of the entity to a new namesake, kept apart from it."""
    caller, observations = caller_of(request, base), set(map(parse_id, body.observations))
    entry, entity = splitting.split_entity(
        caller, parse_id(entity_id), sources=body.sources, observations=observations, why=body.why
    )
    return reply({"entry": str(entry), "entity": str(entity)})
