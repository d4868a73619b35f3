"""Gathers what a page of cards shows, in a fixed number of queries."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from governance.attention.cards import CardView, view_cards
from governance.attention.options import Side
from governance.governor.views import PairView
from governance.models import Card, Ruling
from governance.rules.views import OfferView
from graph import rows
from graph.setup import Setup
from ledger.models import Entry
from review.reports import Report, reports_of
from review.shown.decisions import Precedent, precedents_of
from review.shown.pairs import Comparison, compare_pairs

REPORTS_A_SIDE = 40
# Up to this many values fit in one row, with room for more of their words.
ROOMY_SIDES = 3


@dataclass(slots=True)
class ShownSide:
    side: Side
    # Those with words come first.
    reports: list[Report]
    rejection: Entry | None
    in_view: int

    @property
    def featured(self) -> list[Report]:
        return self.reports[: self.in_view]

    @property
    def folded(self) -> list[Report]:
        return self.reports[self.in_view :]

    @property
    def folded_count(self) -> int:
        return len(self.side.claims) - len(self.featured)

    @property
    def folded_sources(self) -> list[str]:
        return list(dict.fromkeys(report.source for report in self.folded))

    @property
    def left_out(self) -> int:
        return len(self.side.claims) - len(self.reports)

    @property
    def periods(self) -> list[tuple[datetime | None, datetime | None]]:
        given = ((claim.valid_from, claim.valid_to) for claim in self.side.claims)
        return list(dict.fromkeys(period for period in given if any(period)))


@dataclass(slots=True)
class ShownCard:
    view: CardView
    sides: list[ShownSide]

    @property
    def dense(self) -> bool:
        return len(self.sides) > ROOMY_SIDES

    @property
    def wordless(self) -> bool:
        return not any(report.has_words for side in self.sides for report in side.reports)


@dataclass(slots=True)
class ShownDuplicate:
    view: PairView
    comparison: Comparison
    precedents: list[Precedent]

    @property
    def merits(self) -> str:
        """Why the governor would merge, where the card's own reason is the consequence that holds the merge."""
        decision = self.view.decision
        steps = decision.steps if decision and decision.held_by else []
        return next((step["reason"] for step in steps if "verdict" in step), "")


@dataclass(slots=True)
class ShownOffer:
    view: OfferView


Shown = ShownCard | ShownDuplicate | ShownOffer


def show_cards(setup: Setup, cards: Iterable[Card]) -> list[Shown]:
    views = view_cards(setup, cards)
    shown: list[Shown] = [
        *(ShownOffer(view) for view in views if isinstance(view, OfferView)),
        *_show_slot_cards(setup, [view for view in views if isinstance(view, CardView)]),
        *_show_duplicates(setup, [view for view in views if isinstance(view, PairView)]),
    ]
    places = {view.card.id: place for place, view in enumerate(views)}
    return sorted(shown, key=lambda one: places[one.view.card.id])


def _show_duplicates(setup: Setup, views: list[PairView]) -> list[ShownDuplicate]:
    # Two that other merges have joined leave nothing to ask, and the governor is about to retire their card.
    views = [view for view in views if view.left.id != view.right.id]
    compared = compare_pairs(setup, [view.pair for view in views])
    precedents = precedents_of(view.decision for view in views if view.decision)
    return [
        ShownDuplicate(view, compared[view.pair.id], precedents.get(view.pair.decision_id or 0, [])) for view in views
    ]


def _show_slot_cards(setup: Setup, views: list[CardView]) -> list[ShownCard]:
    # A card that retired between the two reads has no claims left to show.
    views = [view for view in views if view.sides or view.card.kind == Card.Kind.CARDINALITY]
    reports = reports_of(setup, (c for view in views for side in view.sides for c in side.claims[:REPORTS_A_SIDE]))
    rejections = _rejections(claim.id for view in views for claim in view.rejected)
    return [ShownCard(view, [_show_side(view, side, reports, rejections) for side in view.sides]) for view in views]


def _show_side(view: CardView, side: Side, reports: dict[int, Report], rejections: dict[int, Entry]) -> ShownSide:
    heard = sorted((reports[claim.id] for claim in side.claims[:REPORTS_A_SIDE]), key=lambda one: not one.has_words)
    same_value = (claim for claim in view.rejected if claim.value_key == side.lead.value_key)
    earlier = [rejections[claim.id] for claim in same_value if claim.id in rejections]
    if len(view.sides) > ROOMY_SIDES:
        in_view = 1 if heard[0].has_words else 0
    else:
        in_view = 3 if view.card.kind == Card.Kind.CLAIM else 2
    return ShownSide(side, heard, max(earlier, key=lambda entry: entry.id, default=None), in_view)


def _rejections(claim_ids: Iterable[int]) -> dict[int, Entry]:
    """The latest entry that rejected each claim."""
    rulings = [ruling for ruling in rows.select(Ruling, "claim_id", claim_ids) if not ruling.accepted]
    entries = {entry.id: entry for entry in rows.select(Entry, "id", (ruling.entry_id for ruling in rulings))}
    return {ruling.claim_id: entries[ruling.entry_id] for ruling in sorted(rulings, key=lambda ruling: ruling.id)}
