"""An editor's own word: an observation in their name, accepted as it is written."""

from collections.abc import Collection
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from governance.attention.cards import CardView
from governance.attention.deciding import close_card, displaced_by, open_view, rule
from governance.change import Change, changing
from governance.gate.claiming import Interpretation, store_claims
from governance.gate.interpreting import Reading
from governance.gate.rereading import interpreter_for
from governance.gate.resolving import Resolver
from governance.gate.vocabulary import editors_source
from governance.inputs import ClaimIn, MentionIn, StatementIn, Value
from governance.routing.terms import NEVER
from governance.slots.loading import Slot, key_of, load_slots
from graph.access import Caller
from graph.api.common import parse_id
from graph.errors import Clash, Invalid
from graph.facts import among, evidence_of, facts_at
from graph.models import Claim, Entity, Fact, Mention, Observation, Role
from graph.values import served
from graph.visibility import find


@dataclass(slots=True)
class _Word:
    subject: Entity | MentionIn
    predicate: str
    value: Value
    valid_from: str = ""
    valid_to: str = ""
    in_place_of: list[Claim] = field(default_factory=list)
    ends: bool = False
    # Which entity an ending means, where its name may not say.
    object_id: int | None = None


def state_fact(caller: Caller, stated: StatementIn) -> int:
    """Gives the ledger entry. On a single-valued predicate, what it replaces stays as history."""
    caller.require(Role.EDITOR)
    with changing(caller) as change:
        subject = find(caller, Entity.objects.all(), parse_id(stated.entity)) if stated.entity else stated.subject
        if subject is None or (stated.entity and stated.subject):
            raise Invalid(_("Give one of entity and subject."), "subject")
        word = _Word(subject, stated.predicate, stated.value, stated.valid_from, stated.valid_to, ends=stated.ends)
        return _state(change, caller, word, stated.why)


def end_fact(caller: Caller, fact_id: int, since: str = "", *, why: str = "") -> int:
    """The fact was right, and stays as history until that time, or now."""
    caller.require(Role.EDITOR)
    with changing(caller) as change:
        fact = find(caller, Fact.objects.select_related("subject", "predicate", "object"), fact_id)
        plain = fact.value if fact.predicate.value else served(fact)
        value = MentionIn(name=fact.object.name) if fact.object else plain
        word = _Word(fact.subject, fact.predicate.name, value, since, ends=True, object_id=fact.object_id)
        return _state(change, caller, word, why)


def correct_fact(caller: Caller, fact_id: int, value: Value, *, why: str = "") -> int:
    """The fact was wrong: the new value holds for all of its time."""
    caller.require(Role.EDITOR)
    with changing(caller) as change:
        fact = find(caller, Fact.objects.select_related("subject", "predicate"), fact_id)
        start, end = fact.valid_from.isoformat(), fact.valid_to.isoformat() if fact.valid_to else ""
        word = _Word(fact.subject, fact.predicate.name, value, start, end, list(evidence_of(fact)))
        return _state(change, caller, word, why)


def correct_card(caller: Caller, card_id: int, value: Value, *, why: str = "", version: str = "") -> int:
    """Answers a claim or a conflict with a value that is not on the card."""
    caller.require(Role.EDITOR)
    with changing(caller) as change:
        view = open_view(change, caller, card_id, version)
        if not isinstance(view, CardView) or not view.card.subject_id or not view.subject:
            raise Clash(_("Only a claim or a conflict is answered with another value."))
        waiting = [side for side in view.sides if not side.standing] or view.sides
        claims = [said for side in waiting for said in side.said]
        start, end = min(said.start for said in claims), max(said.end for said in claims)
        word = _Word(
            view.subject, view.predicate.name, value, start.isoformat(), "" if end == NEVER else end.isoformat()
        )
        word.in_place_of = [claim for side in waiting for claim in side.claims]
        return _state(change, caller, word, why, view)


def _state(change: Change, caller: Caller, word: _Word, why: str, view: CardView | None = None) -> int:
    claim = _write(change, caller, word)
    details = {"kind": "statement", "option": "state", "observations": [claim.observation_id]}
    entry = change.record("answer", details | ({"card": view.card.id} if view else {}), why=why)
    if view:
        close_card(change, view.card, entry.id)
    slots = load_slots(change, [key_of(change.setup, one) for one in (claim, *word.in_place_of)])
    slot = next(slot for slot in slots if claim.id in slot.claims)
    wrong = [other for other in word.in_place_of if (other.value_key, other.ends) != (claim.value_key, False)]
    rejected = displaced_by(slot, [claim.id]) | dict.fromkeys(other.id for other in wrong)
    if word.valid_to and not (word.ends or word.in_place_of):
        _refuse_interruption(slot, claim, rejected)
    slot.claims |= {other.id: other for other in wrong}
    rule(change, slot, accepted=[claim.id], rejected=rejected, for_good={other.id for other in wrong})
    change.wake()
    return entry.id


def _refuse_interruption(slot: Slot, claim: Claim, displaced: Collection[int]) -> None:
    """A fact that is overruled does not resume, so the time after the stated one would be left with no value."""
    facts = {slot.claims[claim_id].fact_id for claim_id in displaced}
    if any(fact.id in facts and (fact.valid_to or NEVER) > (claim.valid_to or NEVER) for fact in slot.facts):
        message = _("Another value holds beyond that time. State the change with no end, and then the change back.")
        raise Clash(message, "valid_to")


def _write(change: Change, caller: Caller, word: _Word) -> Claim:
    source, ref = editors_source(change), str(change.issue_id())
    observation = change.new(
        Observation,
        source_id=source.id,
        ref=ref,
        author=caller.actor.name,
        said_at=change.now,
        recorded_at=change.now,
        address=Observation.address_of(change.setup.id, source.key, ref),
    )
    subject, subject_id = _subject_of(change, source.id, word)
    picked: dict[tuple[str, ...], int] = {subject.wording: subject_id} if subject_id else {}
    when = {"valid_from": word.valid_from, "valid_to": word.valid_to}
    stated = ClaimIn(subject=subject, predicate=word.predicate, value=word.value, ends=word.ends, **when)
    reading = interpreter_for(change, observation).read(stated)
    if word.ends and subject_id:
        ended = _ended_by(change, reading, subject_id, word.object_id)
        if reading.value.mention and ended.object_id:
            picked[reading.value.mention.wording] = ended.object_id
    return store_claims(change, caller, [Interpretation(observation, [reading], entities=picked)])[observation.id][0]


def _subject_of(change: Change, source_id: int, word: _Word) -> tuple[MentionIn, int | None]:
    """With its entity, if that was picked, or if an ending needs it before the claim is stored."""
    subject = word.subject
    if isinstance(subject, Entity):
        # The key keeps it apart from a value of the same name.
        return MentionIn(name=subject.name, key=str(subject.id)), subject.id
    if not word.ends:
        return subject, None
    return subject, Resolver(change, [(source_id, subject)], identified=False).resolve(source_id, subject, {})


def _ended_by(change: Change, reading: Reading, subject_id: int, object_id: int | None) -> Fact:
    """A name is sought among the values that hold: resolved as usual, it could found a namesake and end nothing."""
    change.clusters.load([subject_id])
    members, moment = change.clusters.members(subject_id), reading.valid_from or change.now
    [held] = facts_at(change.setup.id, members=members, valid_at=moment)
    held = held.filter(predicate_id=reading.predicate.id)
    if object_id:
        held = held.filter(object_id=object_id)
    elif mention := reading.value.mention:
        bearers = Mention.objects.filter(name_index=Mention.index_name(change.setup.id, mention.name))
        change.clusters.load(ids := set(bearers.values_list("entity_id", flat=True)))
        held = held.filter(object__in=among({member for one in ids for member in change.clusters.members(one)}))
    else:
        held = held.filter(value_key=reading.value.key(None))
    facts: list[Fact] = list(held[:2])
    if not facts:
        raise Invalid(_("That value did not hold at that time, so it cannot end then."), "value")
    if len(facts) > 1:
        raise Invalid(_("Several of its values have that name. End the right one on the entity’s page."), "value")
    return facts[0]
