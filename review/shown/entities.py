"""Gathers what an entity's pages show of its names, merges and sources, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from governance.governor.merging import judgments_among
from governance.governor.profiles import MENTIONS_EACH
from graph import rows
from graph.clusters import Clusters, show_heads
from graph.models import Claim, Entity, Mention, Observation, Predicate
from graph.setup import Setup, current_setup
from ledger.models import Entry
from review.reports import Report, reports_of
from review.shown.entries import ShownEntry, show_entries

MERGES_AT_MOST, PREDICATES_AT_MOST = 50, 200


@dataclass(slots=True)
class ShownSource:
    key: str
    keys: list[str]
    claim_count: int
    # Those of this page.
    observations: list[tuple[Observation, list[Report]]]


@dataclass(slots=True)
class ShownEntity:
    # The id that was asked for, which an undo or a split leaves the reader on.
    id: int
    head: Entity
    members: list[int]
    type: str
    other_names: list[str]
    mentions: list[Mention]


@dataclass(slots=True)
class ShownSources:
    sources: list[ShownSource]

    @property
    def splittable(self) -> bool:
        """A split needs something to move and something to leave."""
        shown = [reports for source in self.sources for _, reports in source.observations]
        return len(shown) > 1 or sum(map(len, shown)) < sum(source.claim_count for source in self.sources)


def claims_naming(members: Sequence[int]) -> QuerySet[Claim]:
    return Claim.objects.filter(Q(subject__in=members) | Q(object__in=members))


def show_entity(clusters: Clusters, entity_id: int) -> ShownEntity:
    head, members = clusters.head(entity_id), clusters.members(entity_id)
    mentions = rows.select(Mention, "entity_id", members, first=f"LIMIT {MENTIONS_EACH}")
    names = {clusters.entities[member].name for member in members} | {mention.name for mention in mentions}
    return ShownEntity(entity_id, head, members, clusters.type_of(entity_id), sorted(names - {head.name}), mentions)


def predicates_of(members: Sequence[int]) -> list[Predicate]:
    claimed = Claim.objects.filter(subject__in=members).values("predicate_id")
    return list(Predicate.objects.filter(id__in=claimed).order_by("name")[:PREDICATES_AT_MOST])


def show_sources(setup: Setup, entity: ShownEntity, claims: list[Claim]) -> ShownSources:
    counts = dict(claims_naming(entity.members).values_list("observation__source_id").annotate(Count("id")))
    if counts.keys() - setup.sources.keys():
        setup = current_setup(setup.id)  # An import brought in the source after this request began.

    show_heads(claims)
    heard: dict[int, dict[Observation, list[Report]]] = defaultdict(lambda: defaultdict(list))
    for report in reports_of(setup, claims).values():
        heard[report.observation.source_id][report.observation].append(report)
    sources = [
        ShownSource(
            setup.sources[source_id].key,
            sorted({mention.key for mention in entity.mentions if mention.key and mention.source_id == source_id}),
            count,
            list(heard[source_id].items()),
        )
        for source_id, count in counts.items()
    ]
    return ShownSources(sorted(sources, key=lambda source: source.key))


def show_merges(setup: Setup, members: Sequence[int]) -> tuple[list[ShownEntry], bool]:
    """The newest, and whether there are more."""
    # The first of each pair: undoing a later one would only take back a person's confirmation.
    first = {(j.left_id, j.right_id): j.entry_id for j in reversed(judgments_among(members)) if j.joins}
    newest = rows.select(Entry, "id", sorted(first.values())[-MERGES_AT_MOST:])
    return show_entries(setup, sorted(newest, key=lambda entry: -entry.id)), len(first) > MERGES_AT_MOST
