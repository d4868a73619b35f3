"""A base as the reference memory server's graph: its facts, and what this agent has written to that graph."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from governance.memory.shapes import ENTITY_TYPE, UNTYPED
from graph import rows
from graph.access import Caller
from graph.clusters import Clusters
from graph.errors import TooLarge
from graph.facts import among, entities_in, facts_at, holding_at
from graph.models import NOTE, Claim, Entity, Fact, Mention, Predicate
from graph.search.sifting import UNCONFIRMED
from graph.text import fold, fold_identifier

# Each such observation holds one claim and no words, so a revision withdraws that claim and nothing else.
REF_PREFIX = "graph:"
MAX_STATEMENTS = 50_000


class Line(NamedTuple):
    """What statements that read alike share. Entities go by their clusters' heads."""

    subject: int
    predicate: str
    text: str = ""
    object: int = 0
    # Each of the merged entities has a type of its own, so that each can be deleted and created again.
    member: int = 0


class View:
    """The whole graph or, with `names`, those entities and their relations."""

    def __init__(self, caller: Caller, names: Collection[str] | None = None) -> None:
        self._base_id = caller.setup.id
        mentions = rows.select(Mention, "name_index", (self._index(name) for name in names or ()))
        self.clusters = Clusters(mention.entity_id for mention in mentions)
        self._bearers: dict[str, list[Mention]] = defaultdict(list)
        for mention in sorted(mentions, key=lambda mention: mention.id):
            self._bearers[mention.name_index].append(mention)

        statements = _statements(caller, None if names is None else list(self.clusters.entities))
        self.clusters.load(entities_in(statements))
        self.predicates = {p.id: p.name for p in rows.select(Predicate, "id", (s.predicate_id for s in statements))}
        if declared := caller.setup.predicate(ENTITY_TYPE):  # The base may spell it otherwise.
            self.predicates[declared.id] = ENTITY_TYPE
        self.held: dict[Line, list[Fact | Claim]] = {}
        # The ends that this agent has proposed.
        self.endings: dict[Line, Claim] = {}
        for statement in statements:
            if isinstance(statement, Claim) and statement.ends:
                self.endings[self.line_of(statement)] = statement
            else:
                self.held.setdefault(self.line_of(statement), []).append(statement)
        # For each cluster, its members that anything is said of.
        self.nodes: dict[int, set[int]] = {}
        for entity_id in sorted(entities_in(one for held in self.held.values() for one in held)):
            self.nodes.setdefault(self.clusters.root(entity_id), set()).add(entity_id)
        self._types = {line.subject: held[0].value for line, held in self.held.items() if line.member}
        # The entities that were created in this graph, and not deleted since.
        self.typed = {line.member for line in self.held if line.member and line not in self.endings}

    def _index(self, name: str) -> str:
        return Mention.index_name(self._base_id, name)

    def line_of(self, statement: Fact | Claim) -> Line:
        predicate = self.predicates[statement.predicate_id]
        if statement.object_id:
            return self.relation_line(statement.subject_id, predicate, statement.object_id)
        return self.text_line(statement.subject_id, predicate, self.text_of(statement))

    def text_line(self, entity_id: int, predicate: str, text: str) -> Line:
        node = self.clusters.root(entity_id)
        if predicate == ENTITY_TYPE:
            return Line(node, ENTITY_TYPE, fold(text), member=entity_id)
        return Line(node, NOTE, fold(text))

    def relation_line(self, entity_id: int, predicate: str, object_id: int) -> Line:
        return Line(self.clusters.root(entity_id), fold_identifier(predicate), object=self.clusters.root(object_id))

    def text_of(self, statement: Fact | Claim) -> str:
        """That graph has no values but sentences."""
        predicate = self.predicates[statement.predicate_id]
        return statement.value if predicate in (NOTE, ENTITY_TYPE) else f"{predicate}: {statement.value}"

    def named(self, name: str) -> list[Entity]:
        """Those that are spelt exactly so or, failing that, in any case and spacing."""
        bearers = [m for m in self._bearers.get(self._index(name), ()) if self.clusters.root(m.entity_id) in self.nodes]
        exact = [mention for mention in bearers if mention.name == name]
        return list({m.entity_id: self.clusters.entities[m.entity_id] for m in exact or bearers}.values())

    def name_of(self, node: int) -> str:
        return self.clusters.survivor(self.nodes[node]).name

    def names_of(self, node: int) -> list[str]:
        return list(dict.fromkeys(self.clusters.entities[member].name for member in sorted(self.nodes[node])))

    def type_of(self, node: int) -> str:
        return self._types.get(node) or self.clusters.type_of(node) or UNTYPED


def _statements(caller: Caller, members: list[int] | None) -> list[Fact | Claim]:
    """In the order in which they were first written."""
    if members == []:
        return []
    [facts] = facts_at(caller.setup.id)
    claims = Claim.objects.of(caller.setup.id)
    if members:
        near = Q(subject__in=among(members)) | Q(object__in=among(members), object__isnull=False)
        facts, claims = Fact.objects.filter(near, holding_at(timezone.now())), Claim.objects.filter(near)
    claims = claims.filter(token=caller.token, status__in=UNCONFIRMED, observation__ref__startswith=REF_PREFIX)
    found: list[Fact | Claim] = [*facts[: MAX_STATEMENTS + 1], *claims[: MAX_STATEMENTS + 1]]
    if len(found) > MAX_STATEMENTS:
        message = _("This would read over %(limit)s statements. Use recall, or open_nodes with fewer names.")
        raise TooLarge(message % {"limit": MAX_STATEMENTS})
    return sorted(found, key=lambda one: min(one.basis) if isinstance(one, Fact) else one.id)
