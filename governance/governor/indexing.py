"""Follows the claims as they arrive, indexes their entities, and queues the pairs that look alike."""

from bisect import bisect_left
from collections import Counter, defaultdict

from django.db.models import QuerySet

from governance.change import GOVERNOR, Change, locked
from governance.governor.profiles import entity_profiles, schema_of
from governance.governor.queue import UNSPOKEN, enqueue, ordered, pairs_touching
from governance.identity.candidates import HOLDERS_PER_KEY, Keys, keys_of, looks_alike, shortlist
from governance.identity.terms import Profile
from governance.models import Pair
from graph import rows
from graph.clusters import Clusters
from graph.models import Base, Claim, Term
from graph.models.scoped import id_range
from graph.setup import Setup, setup_of

CLAIMS_PER_TURN, PAIRS_PER_ENTITY = 1000, 20


def claims_after(base: Base) -> QuerySet[Claim]:
    first, last = id_range(base.pk)
    return Claim.objects.filter(id__range=(max(first, base.indexed_to + 1), last))


def index_claims(base_id: int) -> int:
    """Gives how many claims it got through. Only the saving takes the base's lock."""
    base = rows.select(Base, "chain_id", [base_id])[0]
    claims = list(claims_after(base).order_by("id").values_list("id", "subject_id", "object_id")[:CLAIMS_PER_TURN])
    if not claims:
        return 0
    touched = {entity_id for claim in claims for entity_id in claim[1:] if entity_id}
    search = _Search(setup_of(base), touched, known_before=base.indexed_to)
    with locked(base_id, GOVERNOR) as change:
        # Otherwise another worker has just done the same claims.
        if change.base.indexed_to == base.indexed_to:
            search.save(change)
            change.base.indexed_to = claims[-1][0]
            rows.update(Base, [change.base], ["indexed_to"])
    return len(claims)


def index_entities(change: Change, entity_ids: set[int]) -> None:
    """For entities that got their claims by some other way than a write."""
    _Search(change.setup, entity_ids, known_before=max(entity_ids)).save(change)
    change.wake()


class _Search:
    def __init__(self, setup: Setup, touched: set[int], *, known_before: int) -> None:
        self.setup, self.schema, self.clusters, self.touched = setup, schema_of(setup), Clusters(touched), touched
        self.profiles: dict[int, Profile] = entity_profiles(setup, self.clusters, touched)
        keys = {entity_id: keys_of(profile, self.schema) for entity_id, profile in self.profiles.items()}
        terms = {(self._term(key), entity_id) for entity_id, own in keys.items() for key in own.stored}
        # An entity's id comes before that of its first claim, so a later one has no terms yet.
        stored = rows.select(Term, "key entity_id", (term for term in terms if term[1] <= known_before))
        self.terms = sorted(terms - {(term.key, term.entity_id) for term in stored})
        self.found = self._alike({entity_id: keys[entity_id] for _, entity_id in self.terms})

    def _term(self, key: str) -> str:
        return f"{self.setup.id} {key}"

    def _alike(self, keys: dict[int, Keys]) -> list[tuple[int, int]]:
        sought = {self._term(key) for own in keys.values() for key in own.sought}
        holders: dict[str, list[int]] = defaultdict(list)
        newest = f"ORDER BY t.entity_id DESC LIMIT {HOLDERS_PER_KEY + 1}"
        for term in rows.select(Term, "key", sought, only="key entity_id", first=newest):
            holders[term.key].append(term.entity_id)
        for key, entity_id in self.terms:
            holders[key].append(entity_id)
        for held in holders.values():
            held.sort()

        shortlists = {}
        for entity_id, own in sorted(keys.items()):
            hits = {key: near for key in own.sought if (near := _nearest(holders.get(self._term(key), []), entity_id))}
            shortlists[entity_id] = shortlist(own, hits) if hits else []
        others = {other for listed in shortlists.values() for other in listed} - self.profiles.keys()
        self.profiles |= entity_profiles(self.setup, self.clusters, others)
        listed = dict.fromkeys(ordered(one, other) for one, others in shortlists.items() for other in others)
        return [
            (left, right)
            for left, right in listed
            if self.clusters.root(left) != self.clusters.root(right)
            and looks_alike(self.profiles[left], self.profiles[right], self.schema)
        ]

    def save(self, change: Change) -> None:
        for key, entity_id in self.terms:
            change.new(Term, key=key, entity_id=entity_id)
        change.clusters.load(self.touched)
        changed = {member for entity_id in self.touched for member in change.clusters.members(entity_id)}
        known = pairs_touching(changed | {side for pair in self.found for side in pair})
        found = dict.fromkeys(self.found)
        # What is newly known of a side may settle an open question, or overturn a keep.
        enqueue(
            change,
            [
                p
                for p in known
                if (p.left_id, p.right_id) in found
                or ((p.asked or p.seen == UNSPOKEN) and changed & {p.left_id, p.right_id})
            ],
        )
        count = Counter(side for pair in known for side in (pair.left_id, pair.right_id))
        for pair in known:
            found.pop((pair.left_id, pair.right_id), None)
        for left, right in found:
            # The newer entity's share is what counts, so that an old one that is full can still gain its true twin.
            if count[right] < PAIRS_PER_ENTITY:
                count.update((left, right))
                pair = change.new(Pair, left_id=left, right_id=right)
                pair.turn = pair.id


def _nearest(holders: list[int], entity_id: int) -> list[int]:
    """The holders that arrived just before the entity, as if it had come alone, and then those just after."""
    place = bisect_left(holders, entity_id)
    before = holders[max(0, place - HOLDERS_PER_KEY) : place][::-1]
    after = [other for other in holders[place : place + HOLDERS_PER_KEY + 1] if other != entity_id]
    return (before + after)[:HOLDERS_PER_KEY]
