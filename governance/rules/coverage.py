"""Which claims a rule covers. It is stamped on each, so suspending it leaves standing facts alone."""

from django.db.models import Q, QuerySet

from governance.routing.terms import CONFLICT, PENDING
from graph.models import Claim, Observation, Predicate, Rule
from graph.setup import Setup

WAITING = Q(status__in=[PENDING, CONFLICT])


def stamp_of(rule: Rule) -> str:
    return "weighed_by" if rule.weighs else "trusted_by"


def active_rules(setup: Setup) -> list[Rule]:
    """Those that prevail come last, so that their stamp is the one that stays."""
    active = (rule for rule in setup.rules.values() if rule.state == Rule.State.ACTIVE)
    return sorted(active, key=lambda rule: rule.prevails)


def stamps_for(setup: Setup, observation: Observation, predicate: Predicate) -> dict[str, int]:
    return {
        stamp_of(rule): rule.id
        for rule in active_rules(setup)
        if rule.source_id in (None, observation.source_id)
        and rule.imported_id in (None, observation.imported_id)
        and setup.covers(rule.predicates, predicate)
    }


def covered_by(setup: Setup, rule: Rule) -> QuerySet[Claim]:
    predicates = [predicate.id for predicate in setup.predicates.values() if setup.covers(rule.predicates, predicate)]
    claims = Claim.objects.of(setup.id).filter(predicate__in=predicates)
    if rule.source_id:
        return claims.filter(observation__source=rule.source_id)
    return claims.filter(observation__imported=rule.imported_id) if rule.imported_id else claims


def in_question(setup: Setup, rule: Rule) -> QuerySet[Claim]:
    """The evidence that the rule could settle now."""
    wanted = Q(status=CONFLICT) if rule.weighs else WAITING | Q(card_id__isnull=False) if rule.prevails else WAITING
    return covered_by(setup, rule).filter(wanted, doubt="")
