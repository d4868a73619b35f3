"""Decides which entity a mention means. In doubt it makes a new one: a merge is easier than a split."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from governance.change import Change
from governance.gate.interpreting import Reading
from governance.identity.placeholders import is_placeholder
from governance.inputs import MentionIn
from graph import rows
from graph.entity_types import PERSON, compatible, family_of
from graph.models import Claim, Entity, Mention
from graph.text import index_key

CROWD = 100
# For each identifying predicate, the keys of its values.
Identifiers = dict[int, set[str]]


def identifiers_in(readings: Iterable[Reading]) -> dict[tuple[str, ...], Identifiers]:
    """By the wording of each subject."""
    found: dict[tuple[str, ...], Identifiers] = {}
    for reading in readings:
        is_evidence = reading.predicate.identifies and not (reading.stamp.doubt or reading.claim.ends)
        if is_evidence and not (reading.value.mention or is_placeholder(reading.value.text, True)):
            values = found.setdefault(reading.claim.subject.wording, {}).setdefault(reading.predicate.id, set())
            values.add(reading.value.key(None))
    return found


class Resolver:
    """Loads all that a batch's mentions could mean, in a fixed number of queries."""

    def __init__(
        self,
        change: Change,
        mentions: Iterable[tuple[int, MentionIn]],
        *,
        identified: bool,
        revised: Collection[int] = (),
    ) -> None:
        self.change, self.entities = change, change.clusters.entities
        self.root = change.clusters.root
        self._by_key: dict[str, list[Mention]] = defaultdict(list)
        self._by_name: dict[str, dict[int, list[Mention]]] = defaultdict(dict)
        self._unkeyed_founders: dict[tuple[int, str], list[Mention]] = defaultdict(list)
        self._keyed: set[tuple[int, int]] = set()
        self._identifiers: dict[int, Identifiers] = defaultdict(dict)
        self._holders: dict[tuple[int, str], set[int]] = defaultdict(set)

        wanted = list(mentions)
        self._names = {name: Mention.index_name(change.setup.id, name) for name in {m.name for _, m in wanted}}
        known = {m.id: m for m in rows.select(Mention, "key_index", (index_key(s, m.key) for s, m in wanted if m.key))}
        found = {(m.key_index, m.name_index) for m in known.values()}
        unfound = [(s, m) for s, m in wanted if not m.key or (index_key(s, m.key), self._names[m.name]) not in found]
        known |= {m.id: m for m in self._namesakes(unfound, identified)}
        change.clusters.load(mention.entity_id for mention in known.values())
        entity_ids = {member for mention in known.values() for member in change.clusters.members(mention.entity_id)}
        if any(mention.key for _, mention in unfound):
            known |= {m.id: m for m in rows.select(Mention, "entity_id", entity_ids)}
        for mention_id in sorted(known):
            self._index(known[mention_id])
        if identified:
            self._load_identifiers(entity_ids, revised)

    def _namesakes(self, wanted: list[tuple[int, MentionIn]], identified: bool) -> list[Mention]:
        """A name that very many bear picks none of them, so a write need not read them all."""
        names = (self._names[mention.name] for _, mention in wanted)
        found = rows.select(Mention, "name_index", names, first=f"LIMIT {CROWD}")
        self._crowded = {name for name, count in Counter(m.name_index for m in found).items() if count == CROWD}
        bare = {
            (self._names[m.name], source) for source, m in wanted if not m.key and self._names[m.name] in self._crowded
        }
        if identified:
            return found + rows.select(Mention, "name_index", (name for name, _ in bare))
        return found + rows.select(Mention, "name_index source_id", bare, condition="t.key_index IS NULL")

    def _load_identifiers(self, entity_ids: set[int], revised: Collection[int]) -> None:
        predicates = [predicate.id for predicate in self.change.setup.predicates.values() if predicate.identifies]
        for claim in rows.select(Claim, "subject_id predicate_id", ((e, p) for e in entity_ids for p in predicates)):
            dropped = (
                claim.status == Claim.Status.REJECTED or claim.cause == "revised" or claim.observation_id in revised
            )
            if not (dropped or claim.retracted_by or claim.doubt or claim.ends or is_placeholder(claim.value, True)):
                self._learn(claim.subject_id, {claim.predicate_id: {claim.value_key}})

    def _learn(self, entity_id: int, identifiers: Identifiers) -> None:
        for predicate, values in identifiers.items():
            self._identifiers[self.root(entity_id)].setdefault(predicate, set()).update(values)
            for value in values:
                self._holders[predicate, value].add(entity_id)

    def _index(self, mention: Mention) -> None:
        self._by_name[mention.name_index].setdefault(mention.entity_id, []).append(mention)
        if mention.key_index:
            self._by_key[mention.key_index].append(mention)
            self._keyed.add((self.root(mention.entity_id), mention.source_id))
        elif mention.founding:
            self._unkeyed_founders[mention.source_id, mention.name_index].append(mention)

    def resolve(self, source_id: int, mention: MentionIn, identifiers: Identifiers) -> int:
        name, key = self._names[mention.name], index_key(source_id, mention.key) if mention.key else None
        keyed = self._by_key.get(key, []) if key else []
        entity_id = next((m.entity_id for m in keyed if self._fits(m.entity_id, mention)), None)
        entity_id = entity_id or self._by_its_name(source_id, mention, identifiers)
        founding = entity_id is None
        if entity_id is None:
            entity = self.change.new(Entity, name=mention.name, type=mention.type)
            self.entities[entity_id := entity.id] = entity
        elif mention.type and not self.entities[entity_id].type:
            self.entities[entity_id].type = mention.type
            rows.update(Entity, [self.entities[entity_id]], ["type"])
        if founding or (key and not any(m.entity_id == entity_id and m.name_index == name for m in keyed)):
            row = self.change.new(
                Mention,
                entity_id=entity_id,
                source_id=source_id,
                name=mention.name,
                key=mention.key,
                founding=founding,
                identified=bool(identifiers),
                name_index=name,
                key_index=key,
            )
            self._index(row)
        if identifiers:
            self._learn(entity_id, identifiers)
        return entity_id

    def _fits(self, entity_id: int, mention: MentionIn) -> bool:
        return compatible(self.change.clusters.type_of(entity_id), mention.type)

    def _by_its_name(self, source_id: int, mention: MentionIn, identifiers: Identifiers) -> int | None:
        name = self._names[mention.name]
        bearers = self._by_name.get(name, {})

        def may_join(entity_id: int) -> bool:
            if not self._fits(entity_id, mention) or (mention.key and (self.root(entity_id), source_id) in self._keyed):
                return False
            held = self._identifiers.get(self.root(entity_id), {})
            if any(
                predicate in held and held[predicate].isdisjoint(values) for predicate, values in identifiers.items()
            ):
                return False
            is_person = family_of(mention.type or self.change.clusters.type_of(entity_id)) == PERSON
            return not is_person or any(earlier.source_id == source_id for earlier in bearers[entity_id])

        if identifiers:
            holders = {e for p, values in identifiers.items() for v in values for e in self._holders.get((p, v), ())}
            members = sorted({member for holder in holders for member in self.change.clusters.members(holder)})
            matches = [member for member in members if member in bearers and may_join(member)]
            if len(set(map(self.root, matches))) == 1:
                return matches[0]
        if not mention.key:
            own = [
                founder for founder in self._unkeyed_founders.get((source_id, name), ()) if may_join(founder.entity_id)
            ]
            if len({self.root(founder.entity_id) for founder in own}) > 1:
                # Of several that its source founded, it repeats the one that was founded as barely as it is written.
                own = [
                    f for f in own if not f.identified and bool(self.entities[f.entity_id].type) == bool(mention.type)
                ]
            if own:
                return own[0].entity_id
        if name in self._crowded:
            return None
        candidates: list[int] = []
        for entity_id in (entity_id for entity_id in bearers if self._fits(entity_id, mention)):
            if candidates and self.root(entity_id) != self.root(candidates[0]):
                return None
            candidates.append(entity_id)
        return next(filter(may_join, candidates), None)
