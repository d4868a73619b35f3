from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import Field, SkipValidation
from typing_extensions import TypedDict

from governance.extraction.queue import Progress, progress_of
from governance.gate import writing
from governance.gate.batching import write_in_runs
from governance.gate.receipts import ClaimReceipt, Receipt, Written, claim_receipt
from governance.inputs import MAX_BATCH, MAX_CLAIMS, ClaimIn, Input, ObservationIn, Reference
from graph import rows
from graph.access import Caller
from graph.api.common import caller_of, parse_id, reply
from graph.api.paging import Page, Paging, paged
from graph.clusters import show_heads
from graph.describing import Named, named
from graph.errors import Refusal, RefusalOut
from graph.models import Claim, Link, Observation, Source
from graph.models.scoped import id_range
from graph.setup import current_setup
from graph.values import served
from graph.visibility import claims_seen_by, find, find_observation, observations_seen_by

router = Router(tags=["Observations"])


class BatchIn(Input):
    # Each item is validated apart, so that a bad one costs no other.
    observations: Annotated[list[SkipValidation[ObservationIn]], Field(max_length=MAX_BATCH)]


class ClaimsIn(Input):
    claims: list[ClaimIn] = Field(min_length=1, max_length=MAX_CLAIMS)


class BatchOut(TypedDict):
    results: list[Receipt | RefusalOut]


class ClaimOut(ClaimReceipt):
    observation: str
    subject: Named
    predicate: str
    value: str | bool | int | float | Named
    ends: bool
    fact: str | None


class ObservationOut(TypedDict):
    id: str
    source: str
    ref: str
    author: str | None
    audience: list[str]
    said_at: datetime
    recorded_at: datetime
    text: str | None
    derived_from: list[Reference]
    revises: Reference | None
    replaced: bool
    retracted: bool
    erased: bool
    extraction: Progress | None


class ObservationInFull(ObservationOut):
    claims: list[ClaimOut]


def _receipt(written: Written) -> HttpResponse:
    return reply(written.receipt(), 201 if written.new else 200)


@router.post("/{base}/observations", response={201: Receipt, 200: Receipt})
def write(request: HttpRequest, base: str, body: ObservationIn) -> HttpResponse:
    """Records an observation and routes its claims. Sending it again gives 200 and the receipt as it stands now."""
    [result] = writing.write_observations(caller_of(request, base), [body])
    if isinstance(result, Refusal):
        raise result
    return _receipt(result)


@router.post("/{base}/observations/batch", response=BatchOut)
def write_batch(request: HttpRequest, base: str, body: BatchIn) -> HttpResponse:
    """A receipt or an error for each observation, in order."""
    caller = caller_of(request, base)
    caller.require_agent()
    results = write_in_runs(caller, body.observations)
    return reply(
        {"results": [result.as_json() if isinstance(result, Refusal) else result.receipt() for result in results]}
    )


@router.post("/{base}/observations/{observation_id}/claims", response={201: Receipt, 200: Receipt})
def add_claims(request: HttpRequest, base: str, observation_id: str, body: ClaimsIn) -> HttpResponse:
    return _receipt(writing.add_claims(caller_of(request, base), parse_id(observation_id), body.claims))


def _describe_observations(observations: Sequence[Observation]) -> Iterator[ObservationOut]:
    sources = {s.id: s.key for s in rows.select(Source, "id", (o.source_id for o in observations))}
    links: dict[tuple[int, bool], list[Reference]] = {}
    for link in sorted(rows.select(Link, "observation_id", (o.id for o in observations)), key=lambda link: link.id):
        links.setdefault((link.observation_id, link.revises), []).append(
            Reference(source=link.source_key, ref=link.ref)
        )
    progress = progress_of(observations)
    for observation in observations:
        yield {
            "id": str(observation.id),
            "source": sources[observation.source_id],
            "ref": observation.ref,
            "author": observation.author or None,
            "audience": observation.audience,
            "said_at": observation.said_at,
            "recorded_at": observation.recorded_at,
            "text": observation.text or None,
            "derived_from": links.get((observation.id, False), []),
            "revises": next(iter(links.get((observation.id, True), [])), None),
            "replaced": observation.replaced,
            "retracted": bool(observation.retracted_by),
            "erased": bool(observation.erased_by),
            "extraction": progress.get(observation.id),
        }


def _describe_claims(caller: Caller, claims: list[Claim]) -> Iterator[ClaimOut]:
    setup = current_setup(caller.setup.id)
    receipts = [claim_receipt(setup, claim) for claim in claims]
    show_heads(claims)
    for claim, receipt in zip(claims, receipts, strict=True):
        yield {
            **receipt,
            "observation": str(claim.observation_id),
            "subject": named(claim.subject),
            "predicate": setup.predicates[claim.predicate_id].name,
            "value": served(claim),
            "ends": claim.ends,
            "fact": str(claim.fact_id) if claim.fact_id else None,
        }


@router.get("/{base}/observations", response=Page[ObservationOut])
def list_observations(
    request: HttpRequest, base: str, paging: Query[Paging], interpreted: bool | None = None
) -> HttpResponse:
    """With `interpreted=false`, those that wait for an agent to add their claims."""
    caller = caller_of(request, base)
    observations = observations_seen_by(caller).filter(id__range=id_range(caller.setup.id))
    if interpreted is not None:
        observations = observations.filter(interpreted=interpreted)
    if interpreted is False:
        observations = observations.filter(replaced=False, retracted_by=None)
    return paged(observations, paging, _describe_observations)


@router.get("/{base}/observations/{observation_id}", response=ObservationInFull)
def get_observation(request: HttpRequest, base: str, observation_id: str) -> HttpResponse:
    caller = caller_of(request, base)
    observation = find_observation(caller, parse_id(observation_id))
    claims = claims_seen_by(caller).filter(observation=observation).order_by("id")
    return reply(
        {**next(_describe_observations([observation])), "claims": list(_describe_claims(caller, list(claims)))}
    )


@router.get("/{base}/claims/{claim_id}", response=ClaimOut)
def get_claim(request: HttpRequest, base: str, claim_id: str) -> HttpResponse:
    caller = caller_of(request, base)
    claim = find(caller, claims_seen_by(caller), parse_id(claim_id))
    return reply(next(_describe_claims(caller, [claim])))
