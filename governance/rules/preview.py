"""What a rule would do to the claims that wait."""

import random
from copy import copy
from dataclasses import dataclass

from governance.rehearsal import SAMPLE, Rehearsal, keys_of
from governance.routing.terms import COMMITTED, WAITING
from governance.rules.coverage import in_question
from graph.clusters import show_heads
from graph.models import Claim, Rule
from graph.setup import Setup

_UNSAVED = -1


@dataclass(frozen=True, slots=True)
class Preview:
    claims: int
    cards: int
    sample: list[Claim]
    exact: bool


def preview_rule(setup: Setup, rule: Rule) -> Preview:
    supposed = copy(rule)
    supposed.id, supposed.suspended_at = _UNSAVED, None
    rehearsal, committed, cards = Rehearsal(setup, keys_of(setup, in_question(setup, rule)).values()), [], 0
    for slot, outcome in rehearsal.outcomes(rule=supposed):
        cards += sum(card.open for card in slot.cards) - len(outcome.questions)
        committed += [
            slot.claims[claim_id]
            for claim_id, verdict in outcome.verdicts.items()
            if verdict.status == COMMITTED and slot.claims[claim_id].status in WAITING
        ]
    sample = random.sample(committed, min(len(committed), SAMPLE))
    show_heads(sample)
    return Preview(rehearsal.in_all(len(committed)), rehearsal.in_all(cards), sample, rehearsal.exact)
