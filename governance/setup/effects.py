"""Finds the slots that a change of set-up reaches, and routes them again."""

from django.db.models import Q, QuerySet

from governance.backlog import route_again, slots_of
from governance.change import Change
from governance.governor.releasing import release_derivations
from governance.routing.terms import CORROBORATED, NOT_INDEPENDENT, REJECTED_BEFORE, WAITING
from governance.slots.cards import ask_cardinality
from graph.models import Claim
from graph.setup import Setup

Slots = set[tuple[int, int]]


def follow_setup(change: Change, before: Setup) -> None:
    after = change.setup
    claims = Claim.objects.of(after.id)
    stale: Slots = set()
    reread: Slots = set()
    for old in before.predicates.values():
        new, its_claims = after.predicates[old.id], claims.filter(predicate_id=old.id)
        heir = after.predicate(old.name) or new
        if heir != new and not before.is_absorbed(old):
            slots = slots_of(its_claims)
            its_claims.update(predicate_id=heir.id)
            stale |= slots
            reread |= {(subject_id, heir.id) for subject_id, _ in slots}
        elif new.value != old.value:
            reread |= slots_of(its_claims)
        elif new.many != old.many:
            stale |= slots_of(its_claims)
        if old.many is None and (heir != new or new.many is not None):
            ask_cardinality(change, old.id, False)
    reread |= _reached_by_grants(before, after, claims.filter(status__in=WAITING))
    if _ties(before) != _ties(after):
        stale |= slots_of(claims.filter(Q(rule=CORROBORATED) | Q(reason__in=[NOT_INDEPENDENT, REJECTED_BEFORE])))
    route_again(change, stale, reread=reread)
    release_derivations(change)


def _grants(setup: Setup) -> set[tuple[int, int, frozenset[str]]]:
    """Each source and predicate with some authority, and the addresses of the owner who has it."""
    grants = set()
    vouching = [source.id for source in setup.sources.values() if source.vouches]
    for predicate in setup.predicates.values():
        grants |= {
            (s.id, predicate.id, frozenset[str]()) for s in setup.sources.values() if setup.covers(s.settles, predicate)
        }
        for email, member in setup.members.items():
            if setup.covers(member.owns, predicate):
                grants |= {(source_id, predicate.id, frozenset([email, *member.handles])) for source_id in vouching}
    return grants


def _reached_by_grants(before: Setup, after: Setup, waiting: QuerySet[Claim]) -> Slots:
    granted = {grant[:2] for grant in _grants(after) - _grants(before)}
    recording = {s.id for s in before.sources.values() if s.unrecorded != after.sources[s.id].unrecorded}
    sources = {source_id for source_id, _ in granted} | recording
    found = waiting.filter(observation__source_id__in=sources)
    return {
        (subject_id, predicate_id)
        for source_id, subject_id, predicate_id in found.values_list(
            "observation__source_id", "subject_id", "predicate_id"
        )
        if source_id in recording or (source_id, predicate_id) in granted
    }


def _ties(setup: Setup) -> object:
    """All of the set-up that independence depends on."""
    typed = {source.id for source in setup.sources.values() if source.hand_entered}
    copies = {source_id: copied for source_id, copied in setup.copies.items() if len(copied) > 1}
    handles = {email: set(member.handles) for email, member in setup.members.items() if member.handles or typed}
    return typed, copies, handles
