"""Finds the answers and exports that hold fallen facts. Its cost grows with the falls, not with falls times exports."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter

from governance.change import Change
from governance.routing.terms import NEVER
from graph import rows
from graph.facts import AnyFact, entities_in, holds
from graph.models import Belief, Citation, Departure, Fact, Fall, FormerFact, Naming
from graph.spans import Spans
from graph.statements import Gist, gist_of, saying

# A former fact's id, and whether it was withdrawn rather than redated.
Loss = tuple[int, bool]
# By answer or export, in groups that exports share.
Losses = dict[int, list[list[Loss]]]
_AT = attrgetter("at")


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


def whole_exports(base_id: int) -> list[Departure]:
    return list(Departure.objects.of(base_id).filter(whole=True).only("at").order_by("at"))


def within(exports: Sequence[Departure], fact: Belief, start: datetime | None = None, end: datetime = NEVER) -> slice:
    """Of exports in order of time, those taken while the fact was believed and held, and between two moments."""
    start = max(fact.believed_from, fact.valid_from, start or fact.valid_from)
    end = min(fact.believed_to if isinstance(fact, FormerFact) else NEVER, fact.valid_to or NEVER, end)
    return slice(bisect_left(exports, start, key=_AT), bisect_left(exports, end, key=_AT))


def losses_from(change: Change, falls: list[Fall], versions: list[FormerFact]) -> Losses:
    """`versions` are all the former beliefs in the facts that fell."""
    if not Departure.objects.of(change.setup.id).exists():
        return {}
    hits = list(_hits(change, falls, versions))
    losses: Losses = defaultdict(list)
    _from_answers(hits, losses)
    _from_exports(whole_exports(change.setup.id), hits, losses)
    _from_exports_of_entities(hits, losses)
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
        holders = within(exports, hit.fact, *hit.span)
        groups[holders.start, holders.stop][hit.fact.id] = hit.loss
    for (first, last), group in groups.items():
        shared = list(group.values())
        for export in exports[first:last]:
            losses[export.id].append(shared)


def _from_exports_of_entities(hits: Iterable[_Hit], losses: Losses) -> None:
    hits_of = defaultdict(list)
    for hit in hits:
        hits_of[hit.fact.subject_id].append(hit)
    naming = rows.select(Naming, "entity_id kind", ((entity_id, Departure.Kind.EXPORT.value) for entity_id in hits_of))
    exports = {
        export.id: export for export in rows.select(Departure, "id", (n.departure_id for n in naming), only="id at")
    }
    exports_of = defaultdict(list)
    for one in sorted(naming, key=lambda one: exports[one.departure_id].at):
        exports_of[one.entity_id].append(exports[one.departure_id])
    for entity_id, own in exports_of.items():
        _from_exports(own, hits_of[entity_id], losses)
