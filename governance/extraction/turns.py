"""One turn of the model's worker: lease an observation, have its next part read with no lock, and write the claims."""

from collections.abc import Iterable

from django.db.models import QuerySet

from governance.adjudication.exam import sit_exam
from governance.change import GOVERNOR, locked
from governance.endpoint.attempts import Standing, attempt, exams_of
from governance.endpoint.budgets import Purpose
from governance.endpoint.leases import due, in_hand, leased
from governance.extraction.asking import Found, ask_claims
from governance.extraction.grounding import Grounds
from governance.extraction.parts import next_part
from governance.extraction.queue import WANTED, State, queue_arrivals, queued, skip_unwanted
from governance.gate.interpreting import Reading
from governance.gate.rereading import interpreter_for
from governance.gate.writing import add_claims
from governance.inputs import MAX_CLAIMS, ClaimIn
from governance.models import Extraction
from graph.access import Caller
from graph.models import Observation, Token
from graph.phrases import phrase, wording_of
from graph.setup import Setup
from graph.text import fold
from ledger.models import Actor, ActorKind

FULL = phrase("The observation has as many claims as one can hold, so the rest of it was not read.")


def extract(standing: Standing) -> bool:
    """Says whether it found work."""
    base_id = standing.setup.id
    arrived = queue_arrivals(base_id)
    head = due(queued(base_id)).values_list("pk", flat=True).first()
    if head is None or not standing.may_call(Purpose.EXTRACTION) or in_hand(exams_of(standing.endpoint)).exists():
        return arrived
    with leased(base_id, queued(base_id).filter(pk=head)) as held:
        row = held.filter(WANTED).select_related("observation").first()
        if row is None:
            with locked(base_id, GOVERNOR):
                skip_unwanted(held)
            return True
        with attempt(standing, Purpose.EXTRACTION, held) as client:
            start, end = next_part(row.observation.text, row.read_to, row.tries)
            found = ask_claims(client, standing.setup, row.observation, row.observation.text[start:end])
            # Only now, so that no exam is spent on an endpoint that cannot even reply.
            if standing.passed_exam is None and not sit_exam(standing, Purpose.EXTRACTION):
                return True
            _apply(standing, held, slice(start, end), found)
    return True


def _apply(standing: Standing, held: QuerySet[Extraction], part: slice, found: list[Found | None]) -> None:
    """A part's claims and the progress past it are one transaction, so a killed worker doubles nothing."""
    with locked(standing.setup.id, GOVERNOR) as change:
        if (row := held.filter(WANTED).select_related("observation__token").first()) is None:
            return
        observation, passed = row.observation, exams_of(standing.endpoint).filter(passed=True).exists()
        grounds = Grounds(interpreter_for(change, observation), observation.text[part])
        admitted = [reading for one in found if (reading := grounds.admit(one, passed_exam=passed))]
        claims = _new_to(observation, admitted)[: MAX_CLAIMS - row.claims]
        if claims:
            add_claims(_writer_of(observation, change.setup, standing.endpoint.model), observation.id, claims)
        row.model, row.read_to, row.problem = standing.endpoint.model, part.stop, ""
        row.claims, row.dropped = observation.claims.count(), row.dropped + len(found) - len(admitted)
        if row.read_to == len(observation.text):
            row.state = State.READ
        elif row.claims == MAX_CLAIMS:
            row.state, row.problem = State.READ, wording_of(FULL)
        row.save()
        # Until a model that passed has read all of it, it stays listed for agents.
        Observation.objects.filter(id=observation.id).update(
            interpreted=passed and row.read_to == len(observation.text)
        )


def _new_to(observation: Observation, readings: Iterable[Reading]) -> list[ClaimIn]:
    """Each statement once, however it is quoted. Parts overlap, and a model may repeat itself."""
    earlier = observation.claims.values_list("subject__mentions__name", "predicate_id", "value", "ends", "valid_from")
    seen, claims = {(fold(name), predicate, fold(value), *rest) for name, predicate, value, *rest in earlier}, []
    for one in sorted(readings, key=lambda one: one.claim.inferred):
        key = fold(one.claim.subject.name), one.predicate.id, fold(one.value.text), one.claim.ends, one.valid_from
        if key not in seen:
            seen.add(key)
            claims.append(one.claim)
    return claims


def _writer_of(observation: Observation, setup: Setup, model: str) -> Caller:
    """The claims belong to the token that wrote the observation, whatever it may write today."""
    own, source = observation.token, setup.sources[observation.source_id]
    token = Token(id=own.id, sources=[source.key], reads_pending=own.reads_pending) if own else None
    return Caller(setup, Actor(ActorKind.MACHINE, f"extractor ({model})"), token=token)
