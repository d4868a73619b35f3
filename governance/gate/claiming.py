"""Turns checked readings into claim rows, with their entities."""

from collections.abc import Collection
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

from governance.change import Change
from governance.gate.interpreting import Reading
from governance.gate.resolving import Resolver, identifiers_in
from governance.gate.vocabulary import create_predicates
from governance.inputs import MentionIn
from governance.rules.coverage import active_rules, rules_for
from governance.tallies import CLAIMS
from graph.access import Caller
from graph.models import Claim, Observation

_identity = itemgetter(
    "subject_id", "predicate_id", "value_key", "ends", "valid_from", "valid_to", "quote_start", "quote_end", "doubt"
)


@dataclass(slots=True)
class Interpretation:
    observation: Observation
    readings: list[Reading]
    earlier: list[Claim] = field(default_factory=list)
    # Mentions whose entity the writer has picked, by their wording.
    entities: dict[tuple[str, ...], int] = field(default_factory=dict)


def store_claims(
    change: Change, caller: Caller, batch: list[Interpretation], *, revised: Collection[int] = ()
) -> dict[int, list[Claim]]:
    """Gives each observation's claims in the order of its readings. New ones are left unsaved, for routing."""
    readings = [(one.observation.source_id, reading) for one in batch for reading in one.readings]
    create_predicates(change, [reading for _, reading in readings if reading.predicate.id is None])
    mentions = [(source, m) for source, r in readings for m in (r.claim.subject, r.value.mention) if m]
    identified = any(reading.predicate.identifies for _, reading in readings)
    resolver = Resolver(change, mentions, identified=identified, revised=revised)
    writer = {"token_id": caller.token_id, "may_echo": bool(caller.token and caller.token.reads_pending)}
    claims = {one.observation.id: _claims(change, resolver, one, writer) for one in batch}
    change.tallies.add(CLAIMS, len(change.unsaved(Claim)))
    return claims


def _claims(change: Change, resolver: Resolver, one: Interpretation, writer: dict[str, Any]) -> list[Claim]:
    identifiers = identifiers_in(one.readings)
    entities, rules = one.entities, active_rules(change.setup)

    def entity_of(mention: MentionIn) -> int:
        if (wording := mention.wording) not in entities:
            entities[wording] = resolver.resolve(one.observation.source_id, mention, identifiers.get(wording, {}))
        return entities[wording]

    earlier = {_identity(claim.__dict__): claim for claim in one.earlier}
    claims = []
    for reading in one.readings:
        value, stamp = reading.value, reading.stamp
        subject_id = entity_of(reading.claim.subject)
        object_id = entity_of(value.mention) if value.mention else None
        quote_start, quote_end = stamp.span or (None, None)
        columns = {
            "observation_id": one.observation.id,
            "subject_id": subject_id,
            "predicate_id": reading.predicate.id,
            "kind": value.kind,
            "value": value.text,
            "object_id": object_id,
            "value_key": value.key(object_id and change.clusters.root(object_id)),
            "valid_from": reading.valid_from,
            "valid_to": reading.valid_to,
            "ends": reading.claim.ends,
            "quote_start": quote_start,
            "quote_end": quote_end,
            "stray_quote": "" if stamp.span else reading.claim.quote.strip(),
            "doubt": stamp.doubt,
            "authority": stamp.authority,
        }
        if rules:
            origin = one.observation.source_id, one.observation.imported_id
            trusting, weighing = rules_for(change.setup, rules, *origin, reading.predicate)
            columns |= {"trusted_by": trusting and trusting.id, "weighed_by": weighing and weighing.id}
        claims.append((earlier and earlier.get(_identity(columns))) or change.new(Claim, **columns, **writer))
    return claims
