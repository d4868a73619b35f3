"""Facts that follow from transitive and inverse predicates. They are computed on read, and never stored."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from graph.clusters import Clusters
from graph.facts import AnyFact, among, believed, holding_at
from graph.relations import Relation, relations_of
from graph.setup import Setup

MAX_PREMISES, MAX_LINKS = 32, 10_000
_STEP = r"([fb])([0-9]{1,18})"


@dataclass(frozen=True, slots=True)
class Link:
    """A stored fact, read from its subject to its value or, if `backward`, the other way."""

    fact: AnyFact
    backward: bool

    @property
    def near(self) -> int:
        return (self.fact.object_id or 0) if self.backward else self.fact.subject_id

    @property
    def far(self) -> int:
        return self.fact.subject_id if self.backward else (self.fact.object_id or 0)


@dataclass(frozen=True, slots=True)
class Derived:
    predicate: str
    proof: tuple[Link, ...]

    @property
    def id(self) -> str:
        """It spells the proof, so it lasts as long as the premises and is checked without a walk."""
        return "".join(f"{'b' if link.backward else 'f'}{link.fact.fact_id}" for link in self.proof)

    @property
    def premises(self) -> list[AnyFact]:
        return [link.fact for link in self.proof]

    @property
    def valid_from(self) -> datetime:
        return max(fact.valid_from for fact in self.premises)

    @property
    def valid_to(self) -> datetime | None:
        return min((fact.valid_to for fact in self.premises if fact.valid_to), default=None)

    @property
    def contested(self) -> bool:
        return any(fact.contested for fact in self.premises)


def links_from(
    clusters: Clusters,
    entities: Iterable[int],
    relation: Relation,
    valid_at: datetime,
    known_at: datetime | None = None,
    limit: int | None = None,
) -> list[Link]:
    """One step from each of these clusters. It also loads the clusters that the steps reach."""
    members = {member for entity_id in entities for member in clusters.members(entity_id)}
    links: dict[tuple[int, bool], Link] = {}
    for backward, column, predicate_id in (
        (False, "subject_id", relation.forward),
        (True, "object_id", relation.backward),
    ):
        if not (members and predicate_id):
            continue
        wanted = {f"{column}__in": among(members), "predicate_id": predicate_id}
        for table in believed(known_at):
            for fact in table.filter(holding_at(valid_at), **wanted)[:limit]:
                # A fact from before its predicate was declared has text for a value.
                if fact.object_id:
                    links[fact.fact_id, backward] = Link(fact, backward)
    clusters.load(link.far for link in links.values())
    return [links[key] for key in sorted(links)]


def derive(
    entity_id: int, relations: Collection[Relation], valid_at: datetime, known_at: datetime | None = None
) -> tuple[list[Derived], bool]:
    """What follows about one entity, in the order of ids, and whether a walk stopped at its bound."""
    clusters = Clusters([entity_id] if relations else [])
    walks = [_walk(clusters, clusters.root(entity_id), relation, valid_at, known_at) for relation in relations]
    return sorted((one for found, _ in walks for one in found), key=lambda one: one.id), any(cut for _, cut in walks)


def _walk(
    clusters: Clusters, start: int, relation: Relation, valid_at: datetime, known_at: datetime | None
) -> tuple[list[Derived], bool]:
    """Breadth first, so that each entity is reached once, by a shortest proof."""
    reached: dict[int, Derived] = {start: Derived(relation.name, ())}
    frontier, budget, cut = [start], MAX_LINKS, False

    def preference(link: Link) -> tuple[bool, bool]:
        """A stored fact needs no derivation. After that, an uncontested proof is the better one."""
        before = reached[clusters.root(link.near)]
        return link.backward or bool(before.proof), link.fact.contested or before.contested

    while frontier and not cut:
        links = links_from(clusters, frontier, relation, valid_at, known_at, budget + 1)
        frontier, cut = [], len(links) > budget
        for link in sorted(links[:budget], key=preference):
            head, proof = clusters.root(link.far), (*reached[clusters.root(link.near)].proof, link)
            if head in reached:
                continue
            if len(proof) > MAX_PREMISES:
                cut = True
                break
            reached[head] = Derived(relation.name, proof)
            if relation.transitive:
                frontier.append(head)
        budget -= len(links)
    return [one for one in reached.values() if len(one.proof) > 1 or (one.proof and one.proof[0].backward)], cut


def steps_in(fact_id: str) -> list[tuple[int, bool]]:
    """The premises that a derived fact's id spells, each with whether it is read backward. Other text has none."""
    if not re.fullmatch(f"(?:{_STEP}){{1,{MAX_PREMISES}}}", fact_id):
        return []
    return [(int(number), direction == "b") for direction, number in re.findall(_STEP, fact_id)]


def proven(setup: Setup, clusters: Clusters, fact_id: str, facts: Mapping[int, AnyFact]) -> Derived | None:
    """The derived fact of this id, if its premises are among these facts and do prove it."""
    steps = steps_in(fact_id)
    if not steps or not all(number in facts and facts[number].object_id for number, _ in steps):
        return None
    proof = tuple(Link(facts[number], backward) for number, backward in steps)
    stops = [clusters.root(proof[0].near), *(clusters.root(link.far) for link in proof)]
    if len(set(stops)) < len(stops) or any(clusters.root(a.far) != clusters.root(b.near) for a, b in pairwise(proof)):
        return None
    for relation in relations_of(setup).values():
        fits = all(
            link.fact.predicate_id == (relation.backward if link.backward else relation.forward) for link in proof
        )
        if fits and (relation.transitive if len(proof) > 1 else proof[0].backward):
            derived = Derived(relation.name, proof)
            return derived if derived.valid_to is None or derived.valid_from < derived.valid_to else None
    return None
