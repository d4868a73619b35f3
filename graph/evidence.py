"""The claims behind any number of facts, as far as the reader may see them."""

from collections import defaultdict
from collections.abc import Collection
from functools import reduce
from operator import or_

from typing_extensions import TypedDict

from graph import rows
from graph.access import Caller
from graph.clusters import Clusters
from graph.facts import AnyFact, among, evidence_of
from graph.models import Claim, Observation, Source
from graph.visibility import claims_seen_by

MAX_EVIDENCE = 1000
# A text may be megabytes long, so only a few are in memory at once.
_TEXTS_AT_ONCE = 200


class Evidence(TypedDict):
    claim: str
    observation: str
    source: str
    author: str | None
    quote: str | None


def evidence_for(
    caller: Caller, clusters: Clusters, facts: Collection[AnyFact], *, before: int | None = None
) -> dict[int, list[Evidence]]:
    """By each fact's id, oldest first. With `before`, only the claims that arrived before that id was issued."""
    ids = claims_behind(clusters, facts, MAX_EVIDENCE, before=before)
    shown = _describe(caller, {claim_id for own in ids.values() for claim_id in own})
    return {number: [shown[c] for c in sorted(own) if c in shown][:MAX_EVIDENCE] for number, own in ids.items()}


def claims_behind(
    clusters: Clusters, facts: Collection[AnyFact], most: int, *, before: int | None = None
) -> dict[int, set[int]]:
    """By each fact's id, what ratified it, and what joined it: up to `most` claims for each member of its subject."""
    keys = ((m, f.predicate_id, f.value_key, f.fact_id) for f in facts for m in clusters.members(f.subject_id))
    ids = {fact.fact_id: set(fact.basis) for fact in facts}
    for claim in rows.select(
        Claim,
        "subject_id predicate_id value_key fact_id",
        keys,
        only="id fact_id",
        # Naming every tier lets the index reach the value.
        condition=f"t.tier IN {tuple(Claim.Tier.values)}",
        first=f"LIMIT {most}",
    ):
        if before is None or claim.id < before:
            ids[claim.fact_id or 0].add(claim.id)
    return ids


def _describe(caller: Caller, ids: Collection[int]) -> dict[int, Evidence]:
    seen = claims_seen_by(caller).filter(id__in=among(ids)).values_list("id", flat=True)
    claims = defaultdict(list)
    for claim in rows.select(Claim, "id", seen):
        claims[claim.observation_id].append(claim)
    sources = {source_id: source.key for source_id, source in caller.setup.sources.items()}
    described: dict[int, Evidence] = {}
    waiting = list(claims)
    for start in range(0, len(waiting), _TEXTS_AT_ONCE):
        batch = waiting[start : start + _TEXTS_AT_ONCE]
        observations = rows.select(Observation, "id", batch, only="id source_id author text")
        # A source may be newer than the caller's set-up.
        sources |= {
            s.id: s.key for s in rows.select(Source, "id", {o.source_id for o in observations} - sources.keys())
        }
        for observation in observations:
            for claim in claims[observation.id]:
                described[claim.id] = {
                    "claim": str(claim.id),
                    "observation": str(observation.id),
                    "source": sources[observation.source_id],
                    "author": observation.author or None,
                    "quote": claim.quote_in(observation.text) or None,
                }
    return described


def through_one_token(clusters: Clusters, facts: Collection[AnyFact]) -> bool:
    claims = reduce(or_, (evidence_of(fact, clusters) for fact in facts))
    return len(claims.order_by().values_list("token_id", "observation__imported_id").distinct()[:2]) == 1
