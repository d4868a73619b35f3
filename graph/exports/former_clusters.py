from collections import defaultdict
from collections.abc import Iterable

from graph import rows
from graph.clusters import Clusters
from graph.models import Entity, Judgment
from graph.reach import reachable


class FormerClusters(Clusters):
    """Entities as they were grouped when an id was issued, from the merges that were live then."""

    def __init__(self, then: int) -> None:
        self._then = then
        super().__init__()

    def load(self, ids: Iterable[int]) -> None:
        found: set[int] = set()
        edges: dict[int, set[int]] = defaultdict(set)
        frontier = {entity_id for entity_id in ids if entity_id not in self.entities}
        while frontier:
            found |= frontier
            for side in ("left_id", "right_id"):
                for merge in rows.select(Judgment, side, frontier, condition="t.same"):
                    if merge.id < self._then and (merge.undone_by_id is None or merge.undone_by_id > self._then):
                        edges[merge.left_id].add(merge.right_id)
                        edges[merge.right_id].add(merge.left_id)
            frontier = edges.keys() - found
        for entity in rows.select(Entity, "id", found):
            entity.head_id, self.entities[entity.id] = None, entity
        for entity_id in edges:
            if not self.entities[entity_id].head_id:
                self.group(reachable(entity_id, edges))
