"""Keeps the `rule` cards equal to the patterns that are worth an editor's answer."""

from itertools import islice

from governance.change import Change
from governance.learning import patterns
from governance.learning.lessons import Mark
from governance.models import Card
from governance.routing.ranking import RULE
from governance.rules.coverage import active_rules
from governance.rules.preview import preview_rule
from governance.rules.standing import rules_of, shape_of
from graph import rows
from graph.models import Rule
from graph.setup import EVERY_PREDICATE, Setup

# Where a rule already settles conflicts, a further one must save more answers than it costs.
WORTH_ANOTHER_RULE = 5
TRIED_AT_MOST = 8


def find_offers(setup: Setup, marks: list[Mark]) -> list[Rule]:
    """Of those that the same answers suggest, the one that clears most. What people turned down does not come back."""
    decided = [rule for rule in rules_of(setup.id) if rule.state != Rule.State.OFFERED]
    shapes = set(map(shape_of, decided))
    found = [] if any(rule.weighs for rule in decided) else list(patterns.weighing(setup, marks))
    found += islice((one for one in patterns.trust(setup, marks) if shape_of(one.rule) not in shapes), TRIED_AT_MOST)
    for pattern in found:
        pattern.rule.clears = max(preview_rule(setup, pattern.rule).cards, 0)
    offers: list[patterns.Pattern] = []
    for pattern in sorted(found, key=lambda pattern: -pattern.rule.clears):
        if _adds_enough(setup, pattern.rule) and all(pattern.answers.isdisjoint(other.answers) for other in offers):
            offers.append(pattern)
    return [pattern.rule for pattern in offers]


def _adds_enough(setup: Setup, rule: Rule) -> bool:
    def is_alike(other: Rule) -> bool:
        names = set(rule.predicates), set(other.predicates)
        same_predicates = EVERY_PREDICATE in names[0] | names[1] or bool(names[0] & names[1])
        return same_predicates and (other.settles_conflicts if rule.settles_conflicts else not other.weighs)

    enough = WORTH_ANOTHER_RULE if rule.settles_conflicts else 1
    return rule.clears >= enough or not any(map(is_alike, active_rules(setup)))


def save_offers(change: Change, offers: list[Rule]) -> None:
    offered = {shape_of(rule): rule for rule in rules_of(change.setup.id).filter(state=Rule.State.OFFERED)}
    cards = {card.rule_id: card for card in rows.select(Card, "id", (rule.card_id for rule in offered.values()))}
    for card in cards.values():
        change.set_card(card, open=False)
    for offer in offers:
        if rule := offered.get(shape_of(offer)):
            offer.id = rule.id
            rows.update(Rule, [offer], ["agreed", "disagreed", "clears"])
            change.set_card(cards[rule.id], open=True)
        else:
            card = change.new_card(kind=Card.Kind.RULE, rank=RULE)
            offer.state, offer.card_id = Rule.State.OFFERED, card.id
            offer.save_as(None)
            card.rule_id = offer.id
    rows.update(Card, cards.values(), ["open"])
