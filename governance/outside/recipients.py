"""Finds the answers and exports that hold fallen facts. Its cost grows with the falls, not with falls times exports."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter
from typing import TypeVar

from governance.change import Change
from governance.outside.spans import Spans
from governance.routing.terms import NEVER
from graph import rows
from graph.facts import AnyFact, entities_in, holds
from graph.models import Belief, Citation, Departure, Fact, Fall, FormerFact, Naming
from graph.statements import Gist, gist_of, saying

# A former fact's id, and whether it was withdrawn rather than redated.
Loss = tuple[int, bool]
# By answer or export, in groups that exports share.
Losses = dict[int, list[list[Loss]]]
_AT = attrgetter("at")
_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class _Hit:
    fact: FormerFact
    fall: Fall

    @property
    def span(self) -> tuple[datetime, datetime]:
        """The fact is recalled from whoever took it to hold at one of these moments."""
        return (self.fact.valid_from, NEVER) if self.fall.withdrawn else (self.fall.start, self.fall.end)

    @property
    def loss(self) -> Loss:
        return self.fact.id, self.fall.withdrawn


def _within(
    exports: Sequence[Departure], fact: Belief, start: datetime | None = None, end: datetime = NEVER
) -> tuple[int, int]:
    """Of exports in order of time, the range taken while the fact was believed and held, and between two moments."""
    start = max(fact.believed_from, fact.valid_from, start or fact.valid_from)
    end = min(fact.believed_to if isinstance(fact, FormerFact) else NEVER, fact.valid_to or NEVER, end)
    return bisect_left(exports, start, key=_AT), bisect_left(exports, end, key=_AT)


def losses_from(change: Change, falls: list[Fall], versions: list[FormerFact]) -> Losses:
    """`versions` are all the former beliefs in the facts that fell."""
    if not Departure.objects.of(change.setup.id).exists():
        return {}
    hits = list(_hits(change, falls, versions))
    losses: Losses = defaultdict(list)
    _from_answers(hits, losses)
    for exports, own in _exported(change.setup.id, hits, attrgetter("fact.subject_id")):
        _from_exports(exports, own, losses)
    return losses


def _hits(change: Change, falls: list[Fall], versions: list[FormerFact]) -> Iterator[_Hit]:
    setup, clusters = change.setup, change.clusters
    clusters.load(entities_in(versions))
    versions_of = _by_fact(versions)
    falls_of: dict[Gist, list[Fall]] = defaultdict(list)
    for fall in (fall for fall in falls if fall.start < fall.end):
        if fallen := next((one for one in versions_of[fall.fact_id] if one.believed_to >= fall.at), None):
            falls_of[gist_of(setup, clusters, fallen)].append(fall)
    standing, former = saying(Fact, setup, clusters, falls_of), saying(FormerFact, setup, clusters, falls_of)
    for gist, own in falls_of.items():
        yield from _hits_among(own, standing[gist], _by_fact(former[gist]))


def _by_fact(versions: list[FormerFact]) -> dict[int, list[FormerFact]]:
    by_fact = defaultdict(list)
    for version in sorted(versions, key=lambda version: version.id):
        by_fact[version.fact_id].append(version)
    return by_fact


def _hits_among(falls: list[Fall], standing: list[Fact], former: dict[int, list[FormerFact]]) -> Iterator[_Hit]:
    """All these say the same. A fall also hits the twins that its fact stood in for, unless the value is back."""
    back, ids = _in_time(standing), {fact.id for fact in standing}
    gone = _in_time(versions[-1] for fact_id, versions in former.items() if fact_id not in ids)
    for fall in falls:
        if any(holds(f, fall.start) and fall.end <= (f.valid_to or NEVER) for f in back.during(fall.start, fall.end)):
            continue
        for fact_id in {fall.fact_id, *(twin.fact_id for twin in gone.during(fall.start, fall.end))}:
            yield from (_Hit(version, fall) for version in former[fact_id] if version.believed_to <= fall.at)


def _in_time(facts: Iterable[AnyFact]) -> Spans[AnyFact]:
    return Spans((fact.valid_from, fact.valid_to or NEVER, fact) for fact in facts)


def _from_answers(hits: Iterable[_Hit], losses: Losses) -> None:
    hits_of = defaultdict(list)
    for hit in hits:
        hits_of[hit.fact.fact_id, hit.fact.subject_id].append(hit)
    for citation in rows.select(Citation, "fact_id subject_id", hits_of):
        # An answer that came after a fall has had its recall.
        earlier = (hit for hit in hits_of[citation.fact_id, citation.subject_id] if citation.id < hit.fall.id)
        own = (hit for hit in earlier if hit.span[0] <= citation.held_at < hit.span[1])
        if last := max(own, key=lambda hit: (hit.fall.id, hit.fact.id), default=None):
            losses[citation.departure_id].append([last.loss])


def _from_exports(exports: list[Departure], hits: Iterable[_Hit], losses: Losses) -> None:
    groups: dict[tuple[int, int], dict[int, Loss]] = defaultdict(dict)
    for hit in hits:
        groups[_within(exports, hit.fact, *hit.span)][hit.fact.id] = hit.loss
    for (first, last), group in groups.items():
        shared = list(group.values())
        for export in exports[first:last]:
            losses[export.id].append(shared)


def _exports_naming(entities: Iterable[int]) -> dict[int, list[Departure]]:
    """By entity, in order of time."""
    namings = rows.select(Naming, "entity_id kind", ((one, Departure.Kind.EXPORT.value) for one in entities))
    exports = {one.id: one for one in rows.select(Departure, "id", (n.departure_id for n in namings), only="id at")}
    exports_of = defaultdict(list)
    for naming in sorted(namings, key=lambda naming: exports[naming.departure_id].at):
        exports_of[naming.entity_id].append(exports[naming.departure_id])
    return exports_of


def _exported(
    base_id: int, things: list[_T], subject_of: Callable[[_T], int]
) -> list[tuple[list[Departure], list[_T]]]:
    """Exports in order of time, with the things that they may hold: all of them, or those of one subject."""
    of_subject = defaultdict(list)
    for thing in things:
        of_subject[subject_of(thing)].append(thing)
    whole = list(Departure.objects.of(base_id).filter(whole=True).only("at").order_by("at"))
    return [(whole, things), *((own, of_subject[subject]) for subject, own in _exports_naming(of_subject).items())]


def departures_about(base_id: int, entities: Collection[int]) -> dict[int, set[int]]:
    """By answer or export, those of these entities that it named, or that its facts have as subject or value."""
    named: dict[int, set[int]] = defaultdict(set)
    for naming in rows.select(Naming, "entity_id", entities):
        named[naming.departure_id].add(naming.entity_id)
    if not Departure.objects.of(base_id).exists():
        return named
    ends, sought = ("subject_id", "object_id"), set(entities)
    facts = [fact for model in (Fact, FormerFact) for end in ends for fact in rows.select(model, end, entities)]
    for exports, own in _exported(base_id, facts, attrgetter("subject_id")):
        groups: dict[tuple[int, int], set[int]] = defaultdict(set)
        for fact in own:
            groups[_within(exports, fact)] |= entities_in([fact]) & sought
        for (first, last), held in groups.items():
            for export in exports[first:last]:
                named[export.id] |= held
    return named
