"""An editor's own word: an observation in their name, accepted as it is written."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from governance.cards import CardView
from governance.change import Change, changing
from governance.claiming import Interpretation, store_claims
from governance.deciding import close_card, displaced_by, open_view, rule
from governance.inputs import ClaimIn, MentionIn, StatementIn, Value
from governance.rereading import interpreter_for
from governance.routing.terms import NEVER
from governance.slots.loading import key_of, load_slots
from governance.vocabulary import editors_source
from graph.access import Caller
from graph.api.common import parse_id
from graph.errors import Clash, Invalid
from graph.facts import evidence_of
from graph.models import Claim, Entity, Fact, Observation, Role
from graph.visibility import find


@dataclass(slots=True)
class _Word:
    subject: Entity | MentionIn
    predicate: str
    value: Value
    valid_from: str = ""
    valid_to: str = ""
    in_place_of: list[Claim] = field(default_factory=list)


def state_fact(caller: Caller, stated: StatementIn) -> int:
    """Gives the ledger entry. On a single-valued predicate, what it replaces stays as history."""
    caller.require(Role.EDITOR)
    with changing(caller) as change:
        subject = find(caller, Entity.objects.all(), parse_id(stated.entity)) if stated.entity else stated.subject
        if subject is None or (stated.entity and stated.subject):
            raise Invalid(_("Give one of entity and subject."), "subject")
        word = _Word(subject, stated.predicate, stated.value, stated.valid_from, stated.valid_to)
        return _state(change, caller, word, stated.why)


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
    slot.claims |= {other.id: other for other in wrong}
    rule(change, slot, accepted=[claim.id], rejected=rejected, for_good={other.id for other in wrong})
    change.wake()
    return entry.id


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
    subject = MentionIn(name=word.subject.name) if isinstance(word.subject, Entity) else word.subject
    stated = ClaimIn(
        subject=subject, predicate=word.predicate, value=word.value, valid_from=word.valid_from, valid_to=word.valid_to
    )
    interpretation = Interpretation(observation, [interpreter_for(change, observation).read(stated)])
    if isinstance(word.subject, Entity):
        interpretation.entities[subject.wording] = word.subject.id
    return store_claims(change, caller, [interpretation])[observation.id][0]
