"""Notes the facts that a routing takes back, for the worker to recall. A twin or an ordinary successor takes none."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from governance.change import Change
from governance.outside.spans import Spans
from governance.routing.terms import NEVER, Ratification, Said
from governance.slots.loading import Slot
from graph.models import Fact, Fall
from graph.relations import is_transitive

Span = tuple[datetime, datetime]


def note_falls(change: Change, slot: Slot, facts: list[Fact], ratifications: list[Ratification]) -> None:
    """Takes the facts that are being withdrawn or redated, as they still stand."""
    if not facts:
        return
    spans = defaultdict(list)
    for one in ratifications:
        spans[one.stance].append((one.start, one.end, (one.start, one.end)))
    news, ratified = _news_in(slot.live), {key: Spans(spans[key, False]) for key in {f.value_key for f in facts}}
    for fact in facts:
        span = fact.valid_from, fact.valid_to or NEVER
        left = ratified[fact.value_key].during(*span)
        lost = list(_lost(span, left, news))
        # A fall of no length recalls nothing, but has the worker look at the merges that a derivation holds.
        if not lost and is_transitive(change.setup, slot.predicate.id):
            lost = [(span[0], span[0])]
        for start, end in lost:
            change.new(Fall, fact_id=fact.id, at=change.now, start=start, end=end, withdrawn=not left)
            change.wake()


def _news_in(claims: list[Said]) -> dict[datetime, datetime]:
    """The moments at which things are said to change, each with when that was first said.

    Where a person's rejection cut a value off, nothing changed: the value was wrong.
    """
    latest_first = sorted(claims, key=lambda said: said.witness.said_at, reverse=True)
    rejections = {said.end for said in claims if said.overruled}
    news = ((moment, said.witness.said_at) for said in latest_first for moment in (said.start, said.end))
    return {moment: said_at for moment, said_at in news if moment not in rejections}


def _lost(span: Span, left: list[Span], news: dict[datetime, datetime]) -> Iterator[Span]:
    """The parts of a span that are not left. A value that news succeeds loses only the time before that was said."""
    at, end = span
    for position, (kept_from, kept_to) in enumerate([*left, (end, end)]):
        until = min(kept_from, news.get(at, NEVER)) if position else kept_from
        if at < until:
            yield at, until
        at = kept_to
