"""Reads cards as people see them: a question, why it is asked, and the claims behind each option."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from governance.attention.options import ACCEPT, MANY, NONE, ONE, REJECT, Option, Side
from governance.attention.recommending import Recommendation, on_claim, on_conflict
from governance.change import Stored
from governance.explanations import explain
from governance.governor.views import PairView, view_pairs
from governance.models import Card
from governance.routing.terms import PENDING, Said
from governance.rules.views import OfferView, view_offers
from governance.slots.loading import SlotKey, at_head, claims_for_cards, key_of
from governance.slots.witnesses import said_by_id
from graph.models import Claim, Entity, Predicate
from graph.setup import Setup, current_setup
from graph.text import digest


@dataclass
class CardView:
    setup: Setup
    card: Card
    predicate: Predicate
    # On a cardinality card, the subject and sides are one example.
    subject: Entity | None = None
    sides: list[Side] = field(default_factory=list)
    # On a card that a new origin reopened, the claims that were rejected.
    rejected: list[Claim] = field(default_factory=list)

    @property
    def is_stale(self) -> bool:
        """Its claims have gone, or a job that has yet to reach this slot is taking some away."""
        return not self.sides or any(
            claim.retracted_by or said.witness.replaced
            for side in self.sides
            for claim, said in zip(side.claims, side.said, strict=True)
        )

    @property
    def version(self) -> str:
        """Changes when the values do, so that an answer cannot overrule one that its editor never saw."""
        return digest(*sorted(side.id for side in self.sides))[:12] if self.card.kind == Card.Kind.CONFLICT else ""

    @property
    def question(self) -> str:
        words = {"subject": self.subject, "predicate": self.predicate.label}
        if self.card.kind == Card.Kind.CARDINALITY:
            return _("Can something have more than one %(predicate)s at a time?") % words
        if self.card.kind == Card.Kind.CONFLICT:
            return _("Which %(predicate)s is right for %(subject)s?") % words
        words["value"] = Truncator(self.sides[0].lead.value).chars(200) if self.sides else ""
        if self.card.ends:
            return _("Has “%(value)s” stopped being the %(predicate)s of %(subject)s?") % words
        if self.predicate.many:
            return _("Does %(subject)s have the %(predicate)s “%(value)s”?") % words
        return _("Is the %(predicate)s of %(subject)s “%(value)s”?") % words

    @property
    def explanation(self) -> str:
        if self.card.kind == Card.Kind.CARDINALITY:
            return _(
                "Two values met on it, and nobody has said whether it is a list. One answer settles the whole base."
            )
        causes = (c.cause for side in self.sides for c in side.claims if c.reason == self.card.reason)
        return explain(PENDING, reason=self.card.reason, cause=next(causes, ""))

    @cached_property
    def recommendation(self) -> Recommendation:
        if self.card.kind == Card.Kind.CARDINALITY or not self.sides:
            return Recommendation(None, "")
        if self.card.kind == Card.Kind.CONFLICT:
            return on_conflict(self.setup, self.predicate, self.sides)
        return on_claim(self.setup, self.predicate, self.sides[0])

    @property
    def recommended(self) -> str | None:
        return self.recommendation.option

    @property
    def options(self) -> list[Option]:
        if self.card.kind == Card.Kind.CARDINALITY:
            return [Option(ONE, _("One at a time")), Option(MANY, _("Several at once"))]
        if self.card.kind == Card.Kind.CONFLICT:
            return [*(Option(side.id, side.label, side) for side in self.sides), Option(NONE, _("None of these"))]
        return [Option(ACCEPT, _("Accept")), Option(REJECT, _("Reject"))]


def _sides_of(claims: Iterable[Claim], said: dict[int, Said]) -> list[Side]:
    """The standing value comes first, then those with the most sources."""
    stances: dict[tuple[str, bool], list[Claim]] = defaultdict(list)
    for claim in sorted(claims, key=lambda claim: (bool(claim.doubt), claim.id)):
        stances[claim.value_key, claim.ends].append(claim)
    sides = (Side(own, [said[claim.id] for claim in own]) for own in stances.values())
    return sorted(sides, key=lambda side: (not side.standing, side.lead.ends, -len(side.claims)))


View = CardView | PairView | OfferView


def view_cards(setup: Setup, cards: Iterable[Card]) -> list[View]:
    cards = list(cards)
    views: list[View] = [*view_pairs([card for card in cards if card.pair_id])]
    views += view_offers([card for card in cards if card.rule_id])
    views += _view_slot_cards(setup, [card for card in cards if card.predicate_id])
    by_card = {view.card.id: view for view in views}
    return [by_card[card.id] for card in cards]


def _view_slot_cards(setup: Setup, cards: list[Card]) -> list[CardView]:
    examples = {card: card if card.subject_id else _crowded_example(card) for card in cards}
    if any(card.predicate_id not in setup.predicates for card in cards):
        setup = current_setup(setup.id)  # A write introduced the predicate after this request began.
    base = Stored(setup)
    clusters = base.clusters
    clusters.load(example.subject_id for example in examples.values() if example and example.subject_id)
    keys = {card: at_head(clusters, key_of(setup, example)) if example else None for card, example in examples.items()}
    claims: dict[SlotKey | None, list[Claim]] = defaultdict(list)
    for key, claim in claims_for_cards(clusters, filter(None, keys.values())):
        claims[key].append(claim)
    named = [claim for slot in claims.values() for claim in slot if claim.object_id]
    clusters.load(claim.object_id or 0 for claim in named)
    for claim in named:
        claim.object = clusters.head(claim.object_id or 0)

    views = []
    on_card: dict[int | None, list[Claim]] = defaultdict(list)
    rejected: dict[tuple[SlotKey | None, str], list[Claim]] = defaultdict(list)
    for slot_key, slot in claims.items():
        for claim in slot:
            on_card[claim.card_id].append(claim)
            if claim.status == Claim.Status.REJECTED and claim.ruled:
                rejected[slot_key, claim.value_key].append(claim)
    shown = {
        card: on_card[card.id] if card.subject_id else [claim for claim in claims[slot_key] if claim.crowded]
        for card, slot_key in keys.items()
    }
    said = said_by_id(base, [claim for own in shown.values() for claim in own])
    for card, slot_key in keys.items():
        view = CardView(
            base.setup,
            card,
            setup.predicates[card.predicate_id or 0],
            clusters.entities[slot_key[0]] if slot_key else None,
        )
        view.sides = _sides_of(shown[card], said)
        view.rejected = [claim for side in view.sides for claim in rejected[slot_key, side.lead.value_key]]
        views.append(view)
    return views


def _crowded_example(card: Card) -> Claim | None:
    return (
        Claim.objects.of(card.base_id).filter(predicate_id=card.predicate_id or 0, crowded=True).order_by("id").first()
    )
