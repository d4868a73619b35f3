"""Reads all that routing needs for any number of slots, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from governance.change import Change
from governance.lineage import parents_above
from governance.models import Card, Ruling
from governance.routing.terms import NEVER, Decision, Said, Witness
from graph import rows
from graph.models import NOTE, Claim, Entity, Fact, Observation, Predicate
from graph.reach import reachable
from graph.setup import Setup

# A subject, a predicate, and the key of one value, or an empty string for all of them.
SlotKey = tuple[int, int, str]
_Row = TypeVar("_Row", Claim, Fact, Card)


@dataclass(slots=True)
class Slot:
    subject: Entity
    predicate: Predicate
    claims: dict[int, Claim] = field(default_factory=dict)
    live: list[Said] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)


def key_of(setup: Setup, row: Claim | Card) -> SlotKey:
    """A many-valued predicate is routed by value, so that a write does not load the rest of a long list."""
    assert row.subject_id is not None
    return row.subject_id, row.predicate_id, row.value_key if setup.predicates[row.predicate_id].many else ""


def rows_in(model: type[_Row], keys: Iterable[SlotKey]) -> Iterator[tuple[SlotKey, _Row]]:
    keys = list(keys)
    for row in rows.select(model, "subject_id predicate_id", [key[:2] for key in keys if not key[2]]):
        yield (row.subject_id or 0, row.predicate_id, ""), row
    for row in rows.select(model, "subject_id predicate_id value_key", [key for key in keys if key[2]]):
        yield (row.subject_id or 0, row.predicate_id, row.value_key), row


def load_slots(change: Change, keys: Iterable[SlotKey]) -> list[Slot]:
    wanted = dict.fromkeys(keys)
    change.load_entities(key[0] for key in wanted)
    slots = {
        key: Slot(change.entities[key[0]], change.setup.predicates[key[1]])
        for key in wanted
        if not (key[2] and (key[0], key[1], "") in wanted)
    }
    unsaved_entities = {entity.id for entity in change.unsaved(Entity)}
    stored = [key for key in slots if key[0] not in unsaved_entities]
    for key, claim in rows_in(Claim, stored):
        slots[key].claims[claim.id] = claim
    for key, fact in rows_in(Fact, stored):
        slots[key].facts.append(fact)
    for key, card in rows_in(Card, stored):
        slots[key].cards.append(card)
    for claim in change.unsaved(Claim):
        slot = slots.get((claim.subject_id, claim.predicate_id, "")) or slots.get(key_of(change.setup, claim))
        if slot:
            slot.claims[claim.id] = claim
    _hear(change, list(slots.values()))
    return list(slots.values())


def _hear(change: Change, slots: list[Slot]) -> None:
    """Turns rows into the terms of routing."""
    claims = [claim for slot in slots for claim in slot.claims.values()]
    observations = {observation.id: observation for observation in change.unsaved(Observation)}
    missing = {claim.observation_id for claim in claims} - observations.keys()
    observations |= {observation.id: observation for observation in rows.select(Observation, "id", missing)}
    parents = parents_above([o.address for o in observations.values() if o.derived or o.revising])
    witnesses = {o.id: _witness(change.setup, o, parents) for o in observations.values()}
    rulings: dict[int, list[Ruling]] = defaultdict(list)
    for ruling in rows.select(Ruling, "claim_id", (claim.id for claim in claims if claim.ruled)):
        rulings[ruling.claim_id].append(ruling)

    for slot in slots:
        # A note is prose itself, so two that match word for word are one repeating the other.
        is_note = slot.predicate.name == NOTE
        for claim in slot.claims.values():
            observation_id = claim.observation_id
            witness = witnesses[observation_id]
            said = Said(
                claim.id,
                (claim.value_key, claim.ends),
                witness,
                claim.valid_from or witness.said_at,
                claim.valid_to or NEVER,
                claim.doubt,
                claim.authority,
                claim.may_echo,
                (slot.subject.name,) if is_note else (slot.subject.name, claim.value),
            )
            if not observations[observation_id].replaced:
                slot.live.append(said)
            if claim.ruled:
                slot.decisions += (Decision(r.id, r.entry_id, said, r.accepted, r.until) for r in rulings[claim.id])


def _witness(setup: Setup, observation: Observation, parents: dict[str, list[str]]) -> Witness:
    source = setup.sources[observation.source_id]
    witness = Witness(source.id, "", observation.said_at, observation.text, copies=setup.copies[source.id])
    witness.lineage = reachable(observation.address, parents)
    if observation.author:
        witness.author, witness.people = setup.identity(observation.author), setup.people_at(observation.author)
    elif source.hand_entered:
        witness.people = frozenset(setup.members)
    if observation.audience:
        witness.readers = frozenset().union(*map(setup.people_at, observation.audience))
    if source.shares_errors_with:
        witness.errs_with = frozenset(source.shares_errors_with)
    return witness
