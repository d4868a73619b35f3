"""Reads offers of a rule as people see them."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from governance.attention.options import ACCEPT, REJECT, Option
from governance.models import Card
from governance.rules.wording import describe_rule
from graph.models import Rule


@dataclass(slots=True)
class OfferView:
    card: Card
    rule: Rule
    version: str = ""
    recommended: str = ACCEPT

    @property
    def question(self) -> str:
        return _("Make this a standing rule? %s.") % describe_rule(self.rule)

    @property
    def explanation(self) -> str:
        rule = self.rule
        past = _("It would have given the same answer as people in %(agreed)s of %(answers)s cases.")
        clears = ngettext(
            "At the last count, it would clear %s waiting card.",
            "At the last count, it would clear %s waiting cards.",
            rule.clears,
        )
        return f"{past % {'agreed': rule.agreed, 'answers': rule.agreed + rule.disagreed}} {clears % rule.clears}"

    @property
    def options(self) -> list[Option]:
        return [Option(ACCEPT, _("Make the rule")), Option(REJECT, _("No, keep asking"))]


def view_offers(cards: Sequence[Card]) -> list[OfferView]:
    rules = Rule.objects.select_related("source").in_bulk([card.rule_id for card in cards])
    return [OfferView(card, rules[card.rule_id]) for card in cards]
