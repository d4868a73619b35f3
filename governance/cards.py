"""Reads cards as people see them: a question, why it is asked, and the claims behind each option."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from governance.explanations import explain
from governance.governor.views import PairView, view_pairs
from governance.models import Card
from governance.options import Option, Side
from governance.routing.terms import NOT_INDEPENDENT, PENDING, UNCORROBORATED
from governance.slots.loading import SlotKey, at_head, key_of, recent_claims_in
from graph.access import Caller
from graph.clusters import Clusters
from graph.models import Claim, Entity, Predicate, Role
from graph.setup import Setup, current_setup
from graph.text import digest

TODAY_AT_MOST = 10
GRACE = timedelta(hours=48)
ACCEPT, REJECT, NONE, ONE, MANY = "accept", "reject", "none", "one", "many"


@dataclass(slots=True)
class CardView:
    card: Card
    predicate: Predicate
    # On a cardinality card, the subject and sides are one example.
    subject: Entity | None = None
    sides: list[Side] = field(default_factory=list)
    # On a card that a new origin reopened, the claims that were rejected.
    rejected: list[Claim] = field(default_factory=list)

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

    @property
    def options(self) -> list[Option]:
        if self.card.kind == Card.Kind.CARDINALITY:
            return [Option(ONE, _("One at a time")), Option(MANY, _("Several at once"))]
        if self.card.kind == Card.Kind.CONFLICT:
            return [*(Option(side.id, side.label, side) for side in self.sides), Option(NONE, _("None of these"))]
        return [Option(ACCEPT, _("Accept")), Option(REJECT, _("Reject"))]


def open_cards(caller: Caller, *, kind: str = "", today: bool = False) -> QuerySet[Card]:
    """Best first. Today leaves a lone claim alone for a while, so that a second source can do the work."""
    caller.require(Role.VIEWER)
    cards = Card.objects.filter(base_id=caller.setup.id, open=True).order_by("rank", "id")
    if today:
        in_grace = Q(reason__in=[UNCORROBORATED, NOT_INDEPENDENT], opened_at__gt=timezone.now() - GRACE)
        cards = cards.filter(id__in=cards.exclude(in_grace).values("id")[:TODAY_AT_MOST])
    return cards.filter(kind=kind) if kind else cards


def sides_of(claims: Iterable[Claim]) -> list[Side]:
    """The standing value comes first, then those with the most sources."""
    stances: dict[tuple[str, bool], list[Claim]] = defaultdict(list)
    for claim in sorted(claims, key=lambda claim: (bool(claim.doubt), claim.id)):
        stances[claim.value_key, claim.ends].append(claim)
    return sorted(map(Side, stances.values()), key=lambda side: (not side.standing, side.lead.ends, -len(side.claims)))


def view_cards(setup: Setup, cards: Iterable[Card]) -> list[CardView | PairView]:
    cards = list(cards)
    views: list[CardView | PairView] = [*view_pairs([card for card in cards if card.pair_id])]
    views += _view_slot_cards(setup, [card for card in cards if not card.pair_id])
    by_card = {view.card.id: view for view in views}
    return [by_card[card.id] for card in cards]


def _view_slot_cards(setup: Setup, cards: list[Card]) -> list[CardView]:
    if any(card.predicate_id not in setup.predicates for card in cards):
        setup = current_setup(setup.id)  # A write introduced the predicate after this request began.
    examples = {card: card if card.subject_id else _crowded_example(card) for card in cards}
    clusters = Clusters(example.subject_id for example in examples.values() if example and example.subject_id)
    keys = {card: at_head(clusters, key_of(setup, example)) if example else None for card, example in examples.items()}
    claims: dict[SlotKey | None, list[Claim]] = defaultdict(list)
    for key, claim in recent_claims_in(clusters, filter(None, keys.values())):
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
    for card, slot_key in keys.items():
        shown = on_card[card.id] if card.subject_id else [claim for claim in claims[slot_key] if claim.crowded]
        view = CardView(
            card, setup.predicates[card.predicate_id or 0], clusters.entities[slot_key[0]] if slot_key else None
        )
        view.sides = sides_of(shown)
        view.rejected = [claim for side in view.sides for claim in rejected[slot_key, side.lead.value_key]]
        views.append(view)
    return views


def _crowded_example(card: Card) -> Claim | None:
    return (
        Claim.objects.of(card.base_id).filter(predicate_id=card.predicate_id or 0, crowded=True).order_by("id").first()
    )
