"""Lays an entity's facts out along the time in which they held, with those that are no longer believed."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from graph.clusters import show_heads
from graph.facts import AnyFact, believed, holds
from graph.models import Fact, FormerFact
from review.viewpoint import Viewpoint

# How many facts are drawn that began before the chosen date, and after it.
EARLIER, LATER = 30, 10
# The drawing's width, and the part of it that dates are spread over. What has not ended runs on to the edge.
WIDTH, DATED, THINNEST = 500, 470, 4


@dataclass(slots=True)
class Span:
    fact: AnyFact
    # "holds" or "other" at the chosen date, or "withdrawn".
    state: str
    x: int
    width: int


@dataclass(slots=True)
class Timeline:
    spans: list[Span]
    start: datetime
    end: datetime
    # Where the chosen date lies.
    x: int
    has_more: bool
    width: int = WIDTH


def timeline_of(view: Viewpoint) -> Timeline | None:
    moment, known_at = view.moment, view.known_at or timezone.now()
    nearest, has_more = _nearest(view, moment, known_at)
    gone = {fact.fact_id for fact in nearest if isinstance(fact, FormerFact) and fact.believed_to <= known_at}
    # A value that is believed under another id, as after a merge of two entities that both had it, is not gone.
    standing = {(fact.predicate_id, fact.value_key) for fact in nearest if fact.fact_id not in gone}
    facts = [f for f in nearest if f.fact_id not in gone or (f.predicate_id, f.value_key) not in standing]
    if not facts:
        return None
    facts.sort(key=lambda fact: (fact.predicate.label, fact.valid_from, fact.fact_id))
    show_heads(facts)
    # An end in the far future would squeeze all that has happened into a sliver.
    dates = [
        moment,
        *(f.valid_from for f in facts),
        *(f.valid_to for f in facts if f.valid_to and f.valid_to < known_at),
    ]
    start, end = min(dates), max(dates)

    def place(when: datetime | None) -> int:
        if when is None or when > end:
            return WIDTH
        return round(DATED * ((when - start) / (end - start))) if start < end else 0

    def span(fact: AnyFact) -> Span:
        state = "withdrawn" if fact.fact_id in gone else "holds" if holds(fact, moment) else "other"
        x = place(fact.valid_from)
        return Span(fact, state, x, max(place(fact.valid_to) - x, THINNEST))

    return Timeline([span(fact) for fact in facts], start, end, place(moment), has_more)


def _nearest(view: Viewpoint, moment: datetime, known_at: datetime) -> tuple[list[AnyFact], bool]:
    """Those that began nearest to the moment, and whether there are others."""
    tables = [t.filter(view.about).prefetch_related("predicate") for t in (*believed(view.known_at), _gone(known_at))]
    earlier = [f for t in tables for f in t.filter(valid_from__lte=moment).order_by("-valid_from")[: EARLIER + 1]]
    later = [f for t in tables for f in t.filter(valid_from__gt=moment).order_by("valid_from")[: LATER + 1]]
    earlier, later = (sorted(found, key=lambda fact: abs(fact.valid_from - moment)) for found in (earlier, later))
    return [*earlier[:EARLIER], *later[:LATER]], len(earlier) > EARLIER or len(later) > LATER


def _gone(known_at: datetime) -> QuerySet[Any]:
    """The last form of each fact that had been withdrawn by then."""
    stands = Fact.objects.filter(id=OuterRef("fact_id"))
    changed_again = FormerFact.objects.filter(fact_id=OuterRef("fact_id"), id__gt=OuterRef("id"))
    return FormerFact.objects.filter(~Exists(stands), ~Exists(changed_again), believed_to__lte=known_at)
