"""One turn of the model's worker: lease some proposals, ask with no lock, and hand the advice to the governor."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone

from governance.adjudication.batch import NO_VERDICT, ask_batch
from governance.adjudication.dossiers import dossier
from governance.adjudication.exam import sit_exam
from governance.adjudication.lookups import Subject
from governance.adjudication.second_look import SecondLook
from governance.adjudication.waiting import waiting_for
from governance.change import GOVERNOR, locked
from governance.endpoint.attempts import Standing, attempt
from governance.endpoint.budgets import Purpose
from governance.endpoint.client import Client
from governance.endpoint.leases import due, leased, postpone
from governance.governor import turn
from governance.governor.judging import PAIRS_PER_GROUP, in_groups, look_at, marks_of
from governance.governor.looks import Look
from governance.identity.referee import Advice
from governance.models import AgentDecision
from graph.clusters import Clusters
from graph.models import Base

# Pairs gather until the base has been quiet for a moment, but no longer than this in a base that never is.
QUIET, LONGEST_GATHERING = timedelta(seconds=2), timedelta(seconds=30)
Ask = Callable[[Client, list[Look]], Sequence[Advice | None]]


def adjudicate(standing: Standing) -> bool:
    """Says whether it found work."""
    waiting = waiting_for(standing, Purpose.ADJUDICATION)
    head = list(due(waiting).select_related("pair")[: turn.PAIRS_PER_TURN])
    if not (head and standing.may_call(Purpose.ADJUDICATION) and _has_gathered(head)):
        return False
    return _consult(standing, Purpose.ADJUDICATION, _next_call(head), partial(_ask_batch, standing))


def look_again(standing: Standing) -> bool:
    """Says whether it found work."""
    decision = due(waiting_for(standing, Purpose.SECOND_LOOK)).filter(pair__turn=None).first()
    if not (decision and standing.may_call(Purpose.SECOND_LOOK)):
        return False
    return _consult(standing, Purpose.SECOND_LOOK, [decision], partial(_ask_second_look, standing, decision))


def _has_gathered(head: list[AgentDecision]) -> bool:
    now = timezone.now()
    if now - head[0].due_at >= LONGEST_GATHERING:
        return True
    return now - head[-1].due_at >= QUIET and Base.objects.filter(pk=head[0].base_id, awake=False).exists()


def _next_call(head: list[AgentDecision]) -> list[AgentDecision]:
    """As many whole groups as fit. Pairs that have failed go in ever smaller calls, until the cause stands alone."""
    tries = head[0].tries
    alike, size = [one for one in head if one.tries == tries], max(PAIRS_PER_GROUP // 3**tries, 1)
    clusters = Clusters(side for one in alike for side in (one.pair.left_id, one.pair.right_id))
    call: list[int] = []
    for group in in_groups([marks_of(clusters, one.pair) for one in alike]):
        if not call or len(call) + len(group) <= size:
            call += group[:size]
    return [alike[position] for position in call]


def _ask_batch(standing: Standing, client: Client, looks: list[Look]) -> list[Advice | None]:
    return ask_batch(client, [(look.case, look.precedents) for look in looks], passed_exam=bool(standing.passed_exam))


def _ask_second_look(standing: Standing, earlier: AgentDecision, client: Client, looks: list[Look]) -> list[Advice]:
    [look] = looks
    second = SecondLook(client, Subject(standing.setup, look.pair), dossier(look.case, look.precedents))
    advice = second.advice(calls=standing.calls_left(Purpose.SECOND_LOOK), passed_exam=bool(standing.passed_exam))
    return [replace(advice, steps=(*(step for step in earlier.trace if "model" in step), *advice.steps))]


def _consult(standing: Standing, purpose: Purpose, decisions: list[AgentDecision], ask: Ask) -> bool:
    if standing.passed_exam is None:
        return sit_exam(standing)
    setup, chosen = standing.setup, AgentDecision.objects.filter(id__in=[one.id for one in decisions])
    with leased(setup.id, chosen) as held, attempt(standing, purpose, held) as client:
        # A person, the governor or another worker may get there first, also during the call.
        open_still = waiting_for(standing, purpose) & held
        pairs = [one.pair for one in open_still.select_related("pair").order_by("id")]
        looks = [look for look in look_at(setup, pairs, afresh=True) if look.is_open] if pairs else []
        advice = dict(zip(looks, ask(client, looks) if looks else [], strict=True))
        _apply(setup.id, open_still, advice, client.meter.calls)
    return True


def _apply(base_id: int, held: QuerySet[AgentDecision], advice: dict[Look, Advice | None], calls: int) -> None:
    with locked(base_id, GOVERNOR) as change:
        postpone(held.filter(pair_id__in=[look.pair.id for look, given in advice.items() if not given]), NO_VERDICT)
        answered = {decision.pair_id: decision for decision in held.select_related("pair").order_by("id")}
        by_pair = {
            look.pair.id: replace(given, seen=look.seen, calls=answered[look.pair.id].calls + calls)
            for look, given in advice.items()
            if given and look.pair.id in answered
        }
        turn.apply_advice(change, [decision.pair for decision in answered.values()], by_pair)
