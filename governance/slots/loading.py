"""Reads all that routing needs for any number of slots, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from governance.change import Stored
from governance.models import Card, Ruling
from governance.routing.abridging import comes_after
from governance.routing.terms import Decision, Said
from governance.slots.witnesses import said_of, witnesses_of
from graph import rows
from graph.clusters import Clusters
from graph.models import Claim, Entity, Fact, Predicate
from graph.setup import Setup

# A subject, a predicate, and the key of one value, or an empty string for all of them.
SlotKey = tuple[int, int, str]
WHOLE, KEPT, PRECEDENT, ARCHIVED, GONE, REPEAT = Claim.Tier.values
_Row = TypeVar("_Row", Claim, Fact, Card)


@dataclass(slots=True)
class Slot:
    key: SlotKey
    subject: Entity
    predicate: Predicate
    claims: dict[int, Claim] = field(default_factory=dict)
    live: list[Said] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    abridged: bool = False
    with_repeats: set[str] = field(default_factory=set)  # if it is abridged, the values whose repeats are loaded
    stamped: set[int] = field(default_factory=set)


def slot_key(setup: Setup, subject_id: int, predicate_id: int, value_key: str) -> SlotKey:
    """A many-valued predicate is routed by value, so that a write does not load the rest of a long list."""
    return subject_id, predicate_id, value_key if setup.predicates[predicate_id].many else ""


def key_of(setup: Setup, row: Claim | Card) -> SlotKey:
    assert row.subject_id and row.predicate_id
    return slot_key(setup, row.subject_id, row.predicate_id, row.value_key)


def at_head(clusters: Clusters, key: SlotKey) -> SlotKey:
    """A slot is about a whole cluster."""
    return clusters.root(key[0]), key[1], key[2]


def _rows_in(
    model: type[_Row], clusters: Clusters, keys: Iterable[SlotKey], condition: str = ""
) -> Iterator[tuple[SlotKey, _Row]]:
    keys = [(member, predicate, value) for head, predicate, value in keys for member in clusters.members(head)]
    for row in rows.select(model, "subject_id predicate_id", [k[:2] for k in keys if not k[2]], condition=condition):
        yield (clusters.root(row.subject_id or 0), row.predicate_id or 0, ""), row
    for row in rows.select(model, "subject_id predicate_id value_key", [k for k in keys if k[2]], condition=condition):
        yield (clusters.root(row.subject_id or 0), row.predicate_id or 0, row.value_key), row


def claims_for_cards(clusters: Clusters, keys: Iterable[SlotKey]) -> Iterator[tuple[SlotKey, Claim]]:
    """Every claim that is on a card, is an example of crowding or has been ruled on is among them."""
    wanted = f"t.tier IN ({WHOLE}, {KEPT}, {PRECEDENT}, {REPEAT}) AND (t.tier <> {REPEAT} OR t.card_id IS NOT NULL)"
    return _rows_in(Claim, clusters, keys, wanted)


def load_slots(
    base: Stored, keys: Iterable[SlotKey], *, written: Iterable[SlotKey] = (), repeats: Iterable[SlotKey] = ()
) -> list[Slot]:
    """A slot that has only been `written` to is loaded abridged, if its new claims come after its history's cut.

    It then has the `repeats` of only those values that are asked for.
    """
    asked, clusters = dict.fromkeys(written, True) | dict.fromkeys(keys, False), base.clusters
    clusters.load(key[0] for key in asked)
    wanted: dict[SlotKey, bool] = {}
    for key, only_written in asked.items():
        key = at_head(clusters, key)
        wanted[key] = only_written and wanted.get(key, True)
    slots = {
        key: Slot(key, clusters.entities[key[0]], base.setup.predicates[key[1]])
        for key in wanted
        if not (key[2] and (key[0], key[1], "") in wanted)
    }
    unsaved_entities = {entity.id for entity in base.unsaved(Entity)}
    stored = [key for key in slots if key[0] not in unsaved_entities]
    claims = list(_rows_in(Claim, clusters, stored, f"t.tier IN ({WHOLE}, {KEPT}, {PRECEDENT})"))
    long = {key for key, claim in claims if claim.tier != WHOLE}
    for claim in base.unsaved(Claim):
        if (key := _slot_of(at_head(clusters, key_of(base.setup, claim)), slots)) in slots:
            claims.append((key, claim))
    _add_claims(base, slots, claims)

    for key in long:
        slots[key].abridged = wanted[key] and _can_stay_abridged(slots[key])
    unabridged = [key for key in long if not slots[key].abridged]
    older = list(_rows_in(Claim, clusters, unabridged, f"t.tier IN ({ARCHIVED}, {REPEAT})"))
    repeats = list(repeats)
    for key in repeats:
        slots[_slot_of(key, slots)].with_repeats.add(key[2])
    older += ((_slot_of(key, slots), row) for key, row in _rows_in(Claim, clusters, repeats, f"t.tier = {REPEAT}"))
    _add_claims(base, slots, older)
    whole = [key for key in stored if not slots[key].abridged]
    for key, fact in _rows_in(Fact, clusters, whole):
        slots[key].facts.append(fact)
    for key, card in _rows_in(Card, clusters, whole):
        slots[key].cards.append(card)
    _complete_abridged(clusters, {key: slots[key] for key in long if slots[key].abridged})
    return list(slots.values())


def _slot_of(key: SlotKey, slots: dict[SlotKey, Slot]) -> SlotKey:
    return key if key in slots else (key[0], key[1], "")


def _can_stay_abridged(slot: Slot) -> bool:
    """Values that are routed apart each have their own cut."""
    kept: dict[str, list[Said]] = defaultdict(list)
    new: dict[str, list[Said]] = defaultdict(list)
    for said in slot.live:
        if (tier := slot.claims[said.id].tier) != PRECEDENT:
            (kept if tier == KEPT else new)["" if slot.predicate.many is False else said.stance[0]].append(said)
    # Until values have met, part of the history may be closed that they would crowd.
    several = slot.predicate.many is None and len(kept.keys() | new.keys()) > 1
    starts_crowding = several and not any(claim.crowded for claim in slot.claims.values())
    return bool(kept) and not starts_crowding and all(comes_after(new[value], old) for value, old in kept.items())


def _complete_abridged(clusters: Clusters, slots: dict[SlotKey, Slot]) -> None:
    """Leaves out the claims that are only precedent, and loads only the facts and cards that the others touch."""
    of_fact: dict[int, Slot] = {}
    of_card: dict[SlotKey, Slot] = {}
    for key, slot in slots.items():
        slot.claims = {claim.id: claim for claim in slot.claims.values() if claim.tier != PRECEDENT}
        slot.live = [said for said in slot.live if said.id in slot.claims]
        for said in slot.live:
            said.before_the_cut = slot.claims[said.id].tier != WHOLE
        of_fact |= {claim.fact_id: slot for claim in slot.claims.values() if claim.fact_id}
        values = {key[2], *(claim.value_key for claim in slot.claims.values())}
        of_card |= {(member, key[1], value): slot for member in clusters.members(key[0]) for value in values}
    for fact in rows.select(Fact, "id", of_fact):
        of_fact[fact.id].facts.append(fact)
    for card in rows.select(Card, "subject_id predicate_id value_key", of_card):
        of_card[card.subject_id or 0, card.predicate_id or 0, card.value_key].cards.append(card)


def _add_claims(base: Stored, slots: dict[SlotKey, Slot], claims: list[tuple[SlotKey, Claim]]) -> None:
    """Also turns the rows into the terms of routing."""
    if not claims:
        return
    witnesses = witnesses_of(base, {claim.observation_id for _, claim in claims})
    rulings: dict[int, list[Ruling]] = defaultdict(list)
    for ruling in rows.select(Ruling, "claim_id", (claim.id for _, claim in claims if claim.ruled)):
        rulings[ruling.claim_id].append(ruling)
    for key, claim in claims:
        slot, witness = slots[key], witnesses[claim.observation_id]
        said = said_of(base.setup, claim, witness, slot.subject.name)
        slot.claims[claim.id] = claim
        if claim.retracted_by:
            continue
        if not witness.replaced:
            slot.live.append(said)
        if claim.ruled:
            slot.decisions += (Decision(r.id, r.entry_id, said, r.accepted, r.until, r.lost) for r in rulings[claim.id])
