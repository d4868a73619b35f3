"""Ends the values that a new one replaces, on a predicate that is not known to be single-valued."""

from collections import defaultdict
from collections.abc import Collection

from governance.backlog import route_keys
from governance.change import changing
from governance.routing.terms import COMMITTED
from governance.slots import key_of
from governance.tallies import CLAIMS
from graph import rows
from graph.access import Caller
from graph.clusters import Clusters
from graph.facts import holds
from graph.models import Claim, Fact, Observation

# An ending rests on its successor's words and has its standing. Read apart, they would name another date or number.
_FROM_SUCCESSOR = (
    *("observation_id", "token_id", "subject_id", "predicate_id", "valid_from"),
    *("quote_start", "quote_end", "authority", "trusted_by", "may_echo"),
)
_FROM_FACT = ("kind", "value", "object_id", "value_key")


def facts_beside(observation_id: int, claims: Collection[Claim]) -> dict[int, list[Fact]]:
    """For each committed claim, the facts of its slot that hold with it and that its observation does not repeat."""
    committed = [claim for claim in claims if claim.status == COMMITTED and not claim.ends]
    if not committed:
        return {}
    said_at = rows.select(Observation, "id", [observation_id], only="id said_at")[0].said_at
    repeated = {claim.fact_id for claim in rows.select(Claim, "observation_id", [observation_id]) if not claim.ends}
    clusters, in_slot = Clusters(claim.subject_id for claim in committed), defaultdict(list)
    slots = ((member, claim.predicate_id) for claim in committed for member in clusters.members(claim.subject_id))
    for fact in sorted(rows.select(Fact, "subject_id predicate_id", slots), key=lambda fact: fact.id):
        if fact.id not in repeated:
            in_slot[clusters.root(fact.subject_id), fact.predicate_id].append(fact)
    return {
        claim.id: [
            fact
            for fact in in_slot[clusters.root(claim.subject_id), claim.predicate_id]
            if holds(fact, claim.valid_from or said_at)
        ]
        for claim in committed
    }


def end_replaced(caller: Caller, observation_id: int, successor_ids: Collection[int]) -> None:
    """Adds to the caller's own observation an ending for each value that these claims replace. It meets the gate."""
    with changing(caller) as change:
        claims = {claim.id: claim for claim in rows.select(Claim, "observation_id", [observation_id])}
        ended = {(claim.subject_id, claim.predicate_id, claim.value_key) for claim in claims.values() if claim.ends}
        for claim_id, facts in facts_beside(observation_id, [claims[one] for one in successor_ids]).items():
            successor = claims[claim_id]
            for fact in facts:
                if (ending := (successor.subject_id, fact.predicate_id, fact.value_key)) not in ended:
                    ended.add(ending)
                    columns = {name: getattr(successor, name) for name in _FROM_SUCCESSOR}
                    change.new(Claim, ends=True, **columns, **{name: getattr(fact, name) for name in _FROM_FACT})
        if endings := change.unsaved(Claim):
            change.tallies.add(CLAIMS, len(endings))
            change.record("interpret", {"observations": [observation_id], "after": [claim.id for claim in endings]})
            change.wake()
            route_keys(change, [], written=[key_of(change.setup, claim) for claim in endings])
