"""Gathers an observation's claims and lineage, in a fixed number of queries."""

from dataclasses import dataclass

from governance.explanations import explain
from graph.clusters import show_heads
from graph.models import Claim, Link, Observation

RELATIVES_EACH_WAY = 30


@dataclass(frozen=True, slots=True)
class ShownClaim:
    claim: Claim
    quote: str
    status: str
    explanation: str


@dataclass(frozen=True, slots=True)
class Relative:
    revises: bool
    source: str
    ref: str
    # None until it arrives.
    observation: Observation | None


@dataclass(frozen=True, slots=True)
class Lineage:
    earlier: list[Relative]
    later: list[Relative]
    has_more: bool


def show_claims(observation: Observation) -> list[ShownClaim]:
    claims = list(observation.claims.prefetch_related("predicate").order_by("id"))
    show_heads(claims)
    return [ShownClaim(claim, claim.quote_in(observation.text), *_standing(claim)) for claim in claims]


def _standing(claim: Claim) -> tuple[str, str]:
    # A large retraction marks its claims at once, and routes them later.
    if claim.retracted_by:
        return Claim.Status.RETRACTED, ""
    return claim.status, explain(claim.status, claim.rule, claim.reason, claim.cause)


def lineage_of(observation: Observation) -> Lineage:
    above, below = (
        list(Link.objects.filter(**{end: observation.address}).order_by("-revises", "id")[: RELATIVES_EACH_WAY + 1])
        for end in ("child", "parent")
    )
    addresses = [*(link.parent for link in above), *(link.child for link in below)]
    known = {one.address: one for one in Observation.objects.filter(address__in=addresses).select_related("source")}
    earlier = [Relative(link.revises, link.source_key, link.ref, known.get(link.parent)) for link in above]
    later = [Relative(link.revises, (one := known[link.child]).source.key, one.ref, one) for link in below]
    has_more = max(len(above), len(below)) > RELATIVES_EACH_WAY
    return Lineage(earlier[:RELATIVES_EACH_WAY], later[:RELATIVES_EACH_WAY], has_more)
