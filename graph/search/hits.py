"""Gives each cluster that was found its facts and, apart from them, the unconfirmed claims that the reader may see."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.utils import timezone

from graph import rows
from graph.access import Caller
from graph.clusters import Clusters
from graph.facts import holds
from graph.models import Claim, Entity, Fact
from graph.search.matching import Passage, Tally
from graph.search.query import Query
from graph.search.sifting import UNCONFIRMED, readable_claims
from graph.search.words import words_of

FACTS_PER_HIT, CLAIMS_PER_HIT, PASSAGES_PER_HIT = 20, 10, 3
_CLAIMS_READ = 50
_NOT_OVER = "(t.valid_to IS NULL OR t.valid_to >= CURRENT_TIMESTAMP)"
_WAITING = f"t.tier <= {Claim.Tier.KEPT:d} AND t.status IN {tuple(status.value for status in UNCONFIRMED)}"
# The order of the slot indexes, so that both databases stop early, and at the same row.
_FIRST_FACTS = f"ORDER BY t.predicate_id, t.value_key LIMIT {FACTS_PER_HIT + 1}"
_FIRST_CLAIMS = f"ORDER BY t.predicate_id, t.tier, t.value_key LIMIT {_CLAIMS_READ}"


@dataclass(frozen=True, slots=True)
class Hit:
    """A cluster's head. In each list, what matches the query comes first."""

    entity: Entity
    facts: list[Fact]
    more_facts: bool
    unconfirmed: list[Claim]
    passages: list[Passage]


def best_first(passages: Collection[Passage]) -> list[Passage]:
    return sorted(passages, key=lambda passage: (-passage.score, -passage.observation_id, passage.start))


def hits_of(caller: Caller, query: Query, tallies: Mapping[int, Tally]) -> list[Hit]:
    if not tallies:
        return []
    clusters = Clusters(tallies)
    asked = {p.id for p in caller.setup.predicates.values() if query.match(words_of(p.name))}
    scores = {
        claim_id: tally.claims[claim_id]
        for tally in tallies.values()
        for claim_id in sorted(tally.claims, key=lambda one: (-tally.claims[one], one))[:FACTS_PER_HIT]
    }
    matched = rows.select(Claim, "id", scores)
    scores |= {c.fact_id: scores[c.id] for c in sorted(matched, key=lambda c: scores[c.id]) if c.fact_id}
    facts, claims = defaultdict(list), defaultdict(list)

    def relevance(statement: Fact | Claim) -> tuple[bool, float, int]:
        return statement.predicate_id not in asked, -scores.get(statement.id, 0), -statement.id

    for fact in sorted(_facts(clusters.entities, asked, matched), key=relevance):
        facts[clusters.root(fact.subject_id)].append(fact)
    for claim in sorted(_unconfirmed(caller, clusters.entities, matched), key=relevance):
        claims[clusters.root(claim.subject_id)].append(claim)
    return [
        Hit(
            clusters.head(root),
            facts[root][:FACTS_PER_HIT],
            len(facts[root]) > FACTS_PER_HIT,
            claims[root][:CLAIMS_PER_HIT],
            best_first(tally.passages)[:PASSAGES_PER_HIT],
        )
        for root, tally in tallies.items()
    ]


def _facts(members: Collection[int], predicates: set[int], matched: list[Claim]) -> list[Fact]:
    slots = ((member, predicate) for member in members for predicate in predicates)
    found = [
        *rows.select(Fact, "subject_id", members, condition=_NOT_OVER, first=_FIRST_FACTS),
        *rows.select(Fact, "subject_id predicate_id", slots, condition=_NOT_OVER, first=_FIRST_FACTS),
    ]
    found += rows.select(Fact, "id", {claim.fact_id for claim in matched if claim.fact_id} - {f.id for f in found})
    now = timezone.now()
    held = (fact for fact in found if holds(fact, now))
    return list({fact.id: fact for fact in held if fact.subject_id in members}.values())


def _unconfirmed(caller: Caller, members: Collection[int], matched: list[Claim]) -> list[Claim]:
    waiting = rows.select(Claim, "subject_id", members, condition=_WAITING, first=_FIRST_CLAIMS)
    claims = {c.id: c for c in (*waiting, *matched) if c.status in UNCONFIRMED and c.subject_id in members}
    return [claims[seen.id] for seen in readable_claims(caller, claims)]
