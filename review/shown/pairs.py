"""Gathers pairs of entities side by side, in a fixed number of queries, with a bounded read of each entity."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from governance.governor import merging
from governance.governor.profiles import CLAIMS_EACH, LONGEST_VALUE, MEMBERS_EACH, NEIGHBOURS_EACH, cluster_profiles
from governance.identity.terms import INCOMING, Profile
from governance.models import Pair
from graph import rows
from graph.clusters import Clusters
from graph.facts import entities_in
from graph.models import Claim, Entity, Observation
from graph.setup import Setup, current_setup
from graph.text import fold
from review.comparing import Line, line_up, match_of

_COLUMNS = "subject_id predicate_id value object_id status observation_id"
_LIVE = "t.status IN ('committed', 'pending', 'conflict')"


@dataclass(slots=True)
class Half:
    head: Entity
    profile: Profile
    # Each source that names it, with its keys for it.
    sources: list[tuple[str, list[str]]]
    ratified: set[tuple[str, str]]

    @property
    def other_names(self) -> list[str]:
        return [name for name in self.profile.names if name != self.head.name]


@dataclass(slots=True)
class Comparison:
    halves: tuple[Half, Half]
    lines: list[Line]
    left_out: int

    @property
    def names_match(self) -> str:
        return match_of(*(half.profile.names for half in self.halves))

    @property
    def types_match(self) -> str:
        return match_of(*([half.profile.type] if half.profile.type else [] for half in self.halves))


def compare_pairs(setup: Setup, pairs: Sequence[Pair]) -> dict[int, Comparison]:
    """By the pair's id."""
    return _compare(setup, Clusters(side for pair in pairs for side in (pair.left_id, pair.right_id)), pairs)


def compare_apart(setup: Setup, pair: Pair) -> Comparison:
    """Two that are merged are parted in memory, to show them as an undo would leave them."""
    sides = {pair.left_id, pair.right_id}
    clusters = Clusters(sides)
    if clusters.root(pair.left_id) == clusters.root(pair.right_id):
        merges = [
            judgment
            for judgment in merging.judgments_among(clusters.members(pair.left_id))
            if judgment.joins and {judgment.left_id, judgment.right_id} != sides
        ]
        for side in sides:
            members = merging.component(side, merges)
            clusters.group([side] if sides <= members else members)
    return _compare(setup, clusters, [pair])[pair.id]


def _compare(setup: Setup, clusters: Clusters, pairs: Sequence[Pair]) -> dict[int, Comparison]:
    halves = _halves(setup, clusters, {clusters.root(side) for pair in pairs for side in (pair.left_id, pair.right_id)})
    compared = {}
    for pair in pairs:
        left, right = halves[clusters.root(pair.left_id)], halves[clusters.root(pair.right_id)]
        lines, left_out = line_up(left.profile, right.profile, (left.ratified, right.ratified))
        compared[pair.id] = Comparison((left, right), lines, left_out)
    return compared


def _halves(setup: Setup, clusters: Clusters, heads: Collection[int]) -> dict[int, Half]:
    """A profile is what the governor saw. The claims add who said it, and which of it is ratified."""
    profiles = cluster_profiles(setup, clusters, heads)
    head_of = {member: head for head in heads for member in (head, *clusters.members(head)[:MEMBERS_EACH])}
    about = rows.select(Claim, "subject_id", head_of, only=_COLUMNS, condition=_LIVE, first=f"LIMIT {2 * CLAIMS_EACH}")
    naming = rows.select(
        Claim, "object_id", head_of, only=_COLUMNS, condition=_LIVE, first=f"LIMIT {2 * NEIGHBOURS_EACH}"
    )
    claims = [*about, *naming]
    clusters.load(entities_in(claims))
    said = rows.select(Observation, "id", (claim.observation_id for claim in claims), only="id source_id")
    source_of = {observation.id: observation.source_id for observation in said}

    sources = {head: set(profiles[head].keys) for head in heads}
    unknown_sources = set(source_of.values()).union(*sources.values()) - setup.sources.keys()
    if unknown_sources or {claim.predicate_id for claim in claims} - setup.predicates.keys():
        setup = current_setup(setup.id)  # A write brought one in after this request began.

    ratified: dict[int, set[tuple[str, str]]] = {head: set() for head in heads}

    def note(member: int, claim: Claim, direction: str, value: str) -> None:
        sources[head_of[member]].add(source_of[claim.observation_id])
        if claim.status == Claim.Status.COMMITTED:
            ratified[head_of[member]].add((direction + setup.predicates[claim.predicate_id].name, fold(value)))

    for claim in about:
        value = clusters.head(claim.object_id).name if claim.object_id else claim.value[:LONGEST_VALUE]
        note(claim.subject_id, claim, "", value)
    for claim in naming:
        note(claim.object_id or 0, claim, INCOMING, clusters.head(claim.subject_id).name)

    halves = {}
    for head, profile in profiles.items():
        named = sorted((setup.sources[source].key, sorted(profile.keys.get(source, ()))) for source in sources[head])
        halves[head] = Half(clusters.entities[head], profile, named, ratified[head])
    return halves
