"""Describes entities for judging. What is read of each is bounded, so a busy entity costs no more than a quiet one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from django.utils import timezone

from governance.change import Change
from governance.identity.terms import INCOMING, Profile, Schema
from governance.slots.loading import KEPT, WHOLE
from graph import rows
from graph.clusters import Clusters
from graph.models import Claim, Mention, Predicate
from graph.setup import Setup, current_setup
from graph.text import digest

CLAIMS_EACH, NEIGHBOURS_EACH, MENTIONS_EACH, MEMBERS_EACH, LONGEST_VALUE = 200, 20, 50, 50, 500
SAYS_SO = (
    f"t.tier IN ({WHOLE}, {KEPT}) AND NOT t.ends"
    " AND (t.status = 'committed' OR (t.status IN ('pending', 'conflict') AND t.doubt = ''))"
)
_COLUMNS = "id subject_id predicate_id value object_id value_key valid_to status"
# For two heads, a predicate on which the first has the second as its value.
Links = dict[tuple[int, int], str]


def schema_of(setup: Setup) -> Schema:
    def named(predicates: Iterable[Predicate]) -> frozenset[str]:
        return frozenset(predicate.name for predicate in predicates)

    predicates = setup.predicates.values()
    return Schema(
        single=named(p for p in predicates if p.many is False),
        many=named(p for p in predicates if p.many),
        identifying=named(p for p in predicates if p.identifies),
    )


def cluster_profiles(
    setup: Setup, clusters: Clusters, ids: Iterable[int], links: Links | None = None
) -> dict[int, Profile]:
    """By the id of each cluster's head. `links` is filled in, if it is given."""
    heads = {clusters.root(entity_id) for entity_id in ids}
    groups = {head: sorted(clusters.members(head), key=lambda m: m != head)[:MEMBERS_EACH] for head in heads}
    return _profiles(setup, clusters, groups, {} if links is None else links)


def entity_profiles(setup: Setup, clusters: Clusters, ids: Iterable[int]) -> dict[int, Profile]:
    """Each as it was written, whatever it has been merged with."""
    return _profiles(setup, clusters, {entity_id: [entity_id] for entity_id in ids}, {})


def _profiles(
    setup: Setup, clusters: Clusters, groups: Mapping[int, Sequence[int]], links: Links
) -> dict[int, Profile]:
    owner = {member: head for head, members in groups.items() for member in members}
    about = rows.select(Claim, "subject_id", owner, only=_COLUMNS, condition=SAYS_SO, first=f"LIMIT {CLAIMS_EACH}")
    # Identifiers decide most, so a busy entity's other claims must not crowd them out.
    busy = [subject for subject, count in Counter(claim.subject_id for claim in about).items() if count == CLAIMS_EACH]
    slots = ((subject, p.id) for subject in busy for p in setup.predicates.values() if p.identifies or p.many is False)
    about += rows.select(Claim, "subject_id predicate_id", slots, only=_COLUMNS, condition=SAYS_SO, first="LIMIT 5")
    naming = rows.select(Claim, "object_id", owner, only=_COLUMNS, condition=SAYS_SO, first=f"LIMIT {NEIGHBOURS_EACH}")
    clusters.load([*owner, *(c.object_id for c in about if c.object_id), *(c.subject_id for c in naming)])
    if any(claim.predicate_id not in setup.predicates for claim in (*about, *naming)):
        setup = current_setup(setup.id)

    now = timezone.now()
    facts: dict[int, dict[str, dict[str, str]]] = {head: defaultdict(dict) for head in groups}
    ratified: dict[int, set[tuple[str, str]]] = defaultdict(set)
    waiting: dict[int, set[tuple[str, str]]] = defaultdict(set)
    for claim in sorted(about, key=lambda claim: claim.id):
        if not claim.valid_to or claim.valid_to > now:
            value = clusters.head(claim.object_id).name if claim.object_id else claim.value[:LONGEST_VALUE]
            head, name = owner[claim.subject_id], setup.predicates[claim.predicate_id].name
            value = facts[head][name].setdefault(claim.value_key, value)
            (ratified if claim.status == Claim.Status.COMMITTED else waiting)[head].add((name, value))
            if claim.object_id:
                links[head, clusters.root(claim.object_id)] = name
    for claim in sorted(naming, key=lambda claim: claim.id):
        neighbour, predicate = clusters.head(claim.subject_id), setup.predicates[claim.predicate_id]
        facts[owner[claim.object_id or 0]][INCOMING + predicate.name][str(neighbour.id)] = neighbour.name

    names = {head: [clusters.entities[member].name for member in members] for head, members in groups.items()}
    keys: dict[int, dict[int, set[str]]] = {head: defaultdict(set) for head in groups}
    mentions = rows.select(
        Mention, "entity_id", owner, only="id entity_id source_id name key", first=f"LIMIT {MENTIONS_EACH}"
    )
    for mention in sorted(mentions, key=lambda mention: mention.id):
        names[owner[mention.entity_id]].append(mention.name)
        if mention.key:
            keys[owner[mention.entity_id]][mention.source_id].add(mention.key)
    types = {
        head: tuple(dict.fromkeys(filter(None, (clusters.entities[member].type for member in members)))) or ("",)
        for head, members in groups.items()
    }
    return {
        head: Profile(
            tuple(dict.fromkeys(names[head])),
            types[head][0],
            {predicate: tuple(values.values()) for predicate, values in facts[head].items()},
            {source: frozenset(own) for source, own in keys[head].items()},
            frozenset(waiting[head] - ratified[head]),
            types[head][1:],
        )
        for head in groups
    }


def only_retracted(change: Change, ids: Iterable[int]) -> set[int]:
    """The heads of the clusters that no claim names any more."""
    clusters = change.clusters
    members = {member for entity_id in ids for member in clusters.members(entity_id)}
    named = {
        clusters.root(getattr(claim, role))
        for role in ("subject_id", "object_id")
        for claim in rows.select(Claim, role, members, only=role, condition="t.retracted_by IS NULL", first="LIMIT 1")
    }
    return set(map(clusters.root, members)) - named


def fingerprint(profile: Profile) -> str:
    keys = sorted((source, sorted(own)) for source, own in profile.keys.items())
    return digest(
        profile.names,
        profile.type,
        profile.other_types,
        sorted(profile.facts.items()),
        keys,
        sorted(profile.unratified),
    )
