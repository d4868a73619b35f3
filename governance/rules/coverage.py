"""Which claims a rule covers. It is stamped on each, so suspending it leaves standing facts alone.

A claim gets its stamps on arrival or, if the rule came later, whenever it would otherwise wait.
"""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from governance.routing.terms import CONFLICT, PENDING, WAITING, Licence
from graph.models import Claim, Observation, Predicate, Rule
from graph.setup import Setup


def active_rules(setup: Setup) -> list[Rule]:
    return [rule for rule in setup.rules.values() if rule.state == Rule.State.ACTIVE]


def rules_for(
    setup: Setup, rules: Iterable[Rule], source_id: int, import_id: int | None, predicate: Predicate
) -> tuple[Rule | None, Rule | None]:
    """The rule that trusts such a claim, preferably one that prevails, and the rule that may weigh it."""
    covering = [
        rule
        for rule in rules
        if rule.source_id in (None, source_id)
        and rule.imported_id in (None, import_id)
        and setup.covers(rule.predicates, predicate)
    ]
    trusting = max((rule for rule in covering if not rule.weighs), key=lambda rule: rule.prevails, default=None)
    return trusting, next((rule for rule in covering if rule.weighs), None)


def licence_of(rule: Rule | None) -> Licence | None:
    return Licence(rule.id, rule.prevails, rule.suspended_at) if rule else None


def in_question(setup: Setup, rule: Rule) -> QuerySet[Claim]:
    """The evidence that the rule could settle now."""
    predicates = [predicate.id for predicate in setup.predicates.values() if setup.covers(rule.predicates, predicate)]
    wanted = Q(status=CONFLICT) if rule.weighs else Q(status=PENDING)
    if rule.prevails:
        wanted = Q(status__in=WAITING) | Q(card_id__isnull=False)
    return _within_reach(rule).filter(wanted, predicate__in=predicates, doubt="")


def _within_reach(rule: Rule) -> QuerySet[Claim]:
    """A source or an import is in one base already, and a second filter would tempt the planner away from its index."""
    if rule.weighs:
        return Claim.objects.of(rule.base_id)
    trusted = Q(source=rule.source_id) if rule.source_id else Q(imported=rule.imported_id)
    return Claim.objects.filter(observation__in=Observation.objects.filter(trusted))


def stamped_by(rule: Rule) -> QuerySet[Claim]:
    return _within_reach(rule).filter(Q(weighed_by=rule.id) if rule.weighs else Q(trusted_by=rule.id))


def unstamp(rule: Rule, claims: QuerySet[Claim]) -> None:
    if rule.weighs:
        claims.update(weighed_by=None)
    else:
        claims.update(trusted_by=None)
