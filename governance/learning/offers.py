"""Keeps the `rule` cards equal to the patterns that are worth an editor's answer."""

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

# Where another rule is already at work, a further one must save more answers than it costs.
WORTH_ANOTHER_RULE = 5
TRIED_AT_MOST = 8


def find_offers(setup: Setup, marks: list[Mark]) -> list[Rule]:
    """Of those that would do the same work, the one that clears most. What people turned down is not offered again."""
    earlier = list(rules_of(setup.id))
    decided = {shape_of(rule) for rule in earlier if rule.state != Rule.State.OFFERED}
    found = [rule for rule in patterns.trusted_sources(setup, marks) if shape_of(rule) not in decided][:TRIED_AT_MOST]
    if not any(rule.weighs and rule.state != Rule.State.OFFERED for rule in earlier):
        found = [*patterns.weighing(setup, marks), *found]
    for rule in found:
        rule.clears = max(preview_rule(setup, rule).cards, 0)
    offers: list[Rule] = []
    for rule in sorted(found, key=lambda rule: -rule.clears):
        adds_little = rule.clears < WORTH_ANOTHER_RULE and any(_overlap(rule, other) for other in active_rules(setup))
        if not (adds_little or any(_overlap(rule, other) for other in offers)):
            offers.append(rule)
    return offers


def _overlap(one: Rule, other: Rule) -> bool:
    if any(rule.weighs for rule in (one, other)) and not all(rule.weighs or rule.prevails for rule in (one, other)):
        return False
    names = set(one.predicates), set(other.predicates)
    return EVERY_PREDICATE in names[0] | names[1] or bool(names[0] & names[1])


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
