"""Entities as merges have grouped them. A merge moves nothing: each member only notes its cluster's head."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from graph import rows
from graph.models import Entity
from graph.models.observations import Statement


class Clusters:
    """Loads entities together with all that is merged with them, and keeps them for one request or change."""

    def __init__(self, ids: Iterable[int] = ()) -> None:
        self.entities: dict[int, Entity] = {}
        self._members: dict[int, list[int]] = {}
        self.load(ids)

    def load(self, ids: Iterable[int]) -> None:
        found = rows.select(Entity, "id", (entity_id for entity_id in ids if entity_id not in self.entities))
        merged = rows.select(Entity, "head_id", (entity.head_id for entity in found if entity.head_id))
        # With no lock, a merge may be undone between the two reads, and then the second one counts.
        for entity in found:
            entity.head_id = None
        self.entities |= {entity.id: entity for entity in (*found, *merged)}
        members = defaultdict(list)
        for entity in sorted(merged, key=lambda entity: entity.id):
            members[entity.head_id or 0].append(entity.id)
        self._members |= members

    def root(self, entity_id: int) -> int:
        return self.entities[entity_id].head_id or entity_id

    def head(self, entity_id: int) -> Entity:
        """The member whose id and name the cluster goes by."""
        return self.entities[self.root(entity_id)]

    def members(self, entity_id: int) -> list[int]:
        head_id = self.entities[entity_id].head_id
        return self._members[head_id] if head_id else [entity_id]

    def type_of(self, entity_id: int) -> str:
        members = (self.entities[member] for member in self.members(entity_id))
        return self.head(entity_id).type or next((member.type for member in members if member.type), "")

    def survivor(self, members: Collection[int]) -> Entity:
        """The fullest name, and of equal ones the oldest, so that the order of merges does not matter."""
        return min((self.entities[member] for member in members), key=lambda entity: (-len(entity.name), entity.id))

    def group(self, members: Collection[int]) -> list[Entity]:
        """Makes these one cluster, in memory, and gives the rows to save."""
        head_id = self.survivor(members).id if len(members) > 1 else None
        if head_id:
            self._members[head_id] = sorted(members)
        changed = [self.entities[member] for member in members if self.entities[member].head_id != head_id]
        for entity in changed:
            entity.head_id = head_id
        return changed


def show_heads(statements: Collection[Statement]) -> None:
    """Points claims or facts, for display only, at the heads of their subjects' and values' clusters."""
    clusters = Clusters(entity_id for one in statements for entity_id in (one.subject_id, one.object_id) if entity_id)
    for statement in statements:
        statement.subject = clusters.head(statement.subject_id)
        statement.object = clusters.head(statement.object_id) if statement.object_id else None
