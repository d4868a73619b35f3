"""Routes a slot, and lets the standing rules reach the older claims in it that would otherwise wait."""

from collections.abc import Sequence
from copy import copy

from governance.learning.records import records_on
from governance.routing.slot import route
from governance.routing.terms import CONFLICT, PENDING, Outcome, Said
from governance.rules.coverage import licence_of, rules_for
from governance.slots.loading import Slot
from graph.models import Rule
from graph.setup import Setup


def route_slot(setup: Setup, slot: Slot, rules: Sequence[Rule]) -> Outcome:
    """Once only: it marks the slot's claims, and lists in `slot.stamped` those that it has stamped."""

    def routed(claims: list[Said]) -> Outcome:
        return route(claims, slot.decisions, many=slot.predicate.many, records=records_on(setup, slot.predicate.id))

    unstamped = {}
    for said in slot.live if rules else ():
        trusting, weighing = rules_for(setup, rules, said.witness.source, said.witness.imported, slot.predicate)
        if trusting and said.trust and said.trust.prevails >= trusting.prevails:
            trusting = None
        if not said.doubt and (trusting or (weighing and not said.weighing)):
            unstamped[said] = trusting, None if said.weighing else weighing
    if not unstamped:
        return routed(slot.live)
    without = routed([*map(copy, slot.live)])
    for said, (trusting, weighing) in unstamped.items():
        verdict, claim = without.verdicts[said.id], slot.claims[said.id]
        disputed = verdict.status == CONFLICT or (verdict.question and verdict.question.conflict)
        if trusting and (verdict.status == PENDING or (disputed and trusting.prevails)):
            said.trust, claim.trusted_by = licence_of(trusting), trusting.id
            slot.stamped.add(claim.id)
        if weighing and disputed:
            said.weighing, claim.weighed_by = licence_of(weighing), weighing.id
            slot.stamped.add(claim.id)
    return routed(slot.live) if slot.stamped else without
