"""Changes to the reference memory server's graph. Each is the agent's own claim, so none of them decides anything."""

import secrets
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from governance.gate.writing import write_observations
from governance.inputs import MAX_BATCH, ClaimIn, MentionIn, ObservationIn, Reference
from governance.intake.together import together
from governance.memory.shapes import NodeIn, RelationIn, note_claims, type_claim
from governance.memory.view import REF_PREFIX, Line, View
from governance.memory.voice import usual_author, usual_source
from graph import rows
from graph.access import Caller
from graph.entity_types import compatible
from graph.errors import NotFound, Refusal, TooLarge
from graph.facts import entities_in
from graph.models import NOTE, Claim, Entity, Fact, Observation
from graph.text import fold
from graph.values import served


class Edit:
    """Gathers what one call writes. What is already in the graph is not written again."""

    def __init__(self, caller: Caller, names: Collection[str]) -> None:
        self.caller, self.view = caller, View(caller, names)
        self.proposed_ends = 0
        # After saving: each new claim as it was written, and as it stands.
        self.written: list[tuple[ClaimIn, Claim]] = []
        self._claims: list[ClaimIn] = []
        self._added: set[Line] = set()
        self._removed: set[int] = set()
        self._withdrawn: list[int] = []
        self._picked: dict[tuple[str, ...], int] = {}

    def create(self, node: NodeIn) -> bool:
        """Says whether it was new. One whose end the agent has proposed counts as deleted."""
        view, bearers = self.view, self.view.named(node.name)
        if any(entity.name == node.name and entity.id in view.typed for entity in bearers):
            return False
        known = next((e for e in bearers if compatible(view.clusters.type_of(e.id), node.entity_type)), None)
        subject = self._mention(known) if known else MentionIn(name=node.name, type=node.entity_type)
        claims = [type_claim(subject, node.entity_type), *note_claims(subject, node.observations)]
        if known:
            return bool(self._add_texts(known, claims))
        distinct = {(claim.predicate, str(claim.value)): claim for claim in claims}
        self._claims += distinct.values()
        return True

    def observe(self, name: str, contents: list[str]) -> list[str]:
        """Gives those that were new."""
        entity = self._find(name)
        return self._add_texts(entity, note_claims(self._mention(entity), contents))

    def relate(self, relation: RelationIn) -> bool:
        """An end that is not in the graph yet comes into it with no type, and can be created later."""
        ends = [next(iter(self.view.named(name)), name) for name in (relation.start, relation.to)]
        start, end = (MentionIn(name=one) if isinstance(one, str) else self._mention(one) for one in ends)
        claim = ClaimIn(subject=start, predicate=relation.relation_type, value=end)
        if isinstance(ends[0], Entity) and isinstance(ends[1], Entity):
            return self._add(self._relation_line(ends[0], relation.relation_type, ends[1]), claim)
        return self._add(Line(0, relation.relation_type, f"{fold(start.name)}\n{fold(end.name)}"), claim)

    def delete_entities(self, names: Collection[str]) -> set[str]:
        """Gives the names that were found. What was merged with them stays, under its own name."""
        named = {entity.id for name in names for entity in self.view.named(name)}
        found = [s for held in self.view.held.values() for s in held if named & {s.subject_id, s.object_id}]
        self._remove(found)
        said_of = entities_in(found)
        return {name for name in names if any(entity.id in said_of for entity in self.view.named(name))}

    def delete_observation(self, name: str, text: str) -> bool:
        lines = (self.view.text_line(entity.id, NOTE, text) for entity in self.view.named(name))
        return self._remove(statement for line in lines for statement in self.view.held.get(line, ()))

    def delete_relation(self, relation: RelationIn) -> bool:
        starts, ends = self.view.named(relation.start), self.view.named(relation.to)
        lines = (self._relation_line(start, relation.relation_type, end) for start in starts for end in ends)
        return self._remove(statement for line in lines for statement in self.view.held.get(line, ()))

    def _find(self, name: str) -> Entity:
        if bearers := self.view.named(name):
            return bearers[0]
        raise NotFound(_("Entity with name %(name)s not found") % {"name": name})

    def _mention(self, entity: Entity) -> MentionIn:
        """By its name alone, it could resolve to a namesake or a new entity."""
        mention = MentionIn(name=entity.name, key=str(entity.id))
        self._picked[mention.wording] = entity.id
        return mention

    def _relation_line(self, start: Entity, name: str, end: Entity) -> Line:
        predicate = self.caller.setup.predicate(name)
        return self.view.relation_line(start.id, predicate.name if predicate else name, end.id)

    def _add_texts(self, entity: Entity, claims: list[ClaimIn]) -> list[str]:
        line = partial(self.view.text_line, entity.id)
        return [str(claim.value) for claim in claims if self._add(line(claim.predicate, str(claim.value)), claim)]

    def _add(self, line: Line, claim: ClaimIn) -> bool:
        is_held, ending = line in self.view.held, self.view.endings.get(line)
        if line in self._added or (is_held and not ending):
            return False
        self._added.add(line)
        if ending:
            self._withdrawn.append(ending.observation_id)
        if not is_held:
            self._claims.append(claim)
        return True

    def _remove(self, statements: Iterable[Fact | Claim]) -> bool:
        found = {statement.id: statement for statement in statements if statement.id not in self._removed}
        self._removed.update(found)
        for statement in found.values():
            if isinstance(statement, Claim):
                self._withdrawn.append(statement.observation_id)
                continue
            self.proposed_ends += 1
            if self.view.line_of(statement) not in self.view.endings:
                self._claims.append(self._ending(statement))
        return bool(found)

    def _ending(self, fact: Fact) -> ClaimIn:
        entities = self.view.clusters.entities
        return ClaimIn(
            subject=self._mention(entities[fact.subject_id]),
            predicate=self.view.predicates[fact.predicate_id],
            value=self._mention(entities[fact.object_id]) if fact.object_id else served(fact),
            ends=True,
        )

    def save(self) -> None:
        if sum(not claim.ends for claim in self._claims) > MAX_BATCH:
            raise TooLarge(_("One call adds at most %(limit)s things to the graph.") % {"limit": MAX_BATCH})
        source, sources = usual_source(self.caller), self.caller.setup.sources
        batch = [self._observation(source, claims=[c.model_copy(update={"inferred": True})]) for c in self._claims]
        for own in rows.select(Observation, "id", self._withdrawn, only="id source_id ref"):
            key = sources[own.source_id].key
            batch.append(self._observation(key, revises=Reference(source=key, ref=own.ref)))
        for said, result in zip(batch, write_observations(self.caller, batch, picked=self._picked), strict=True):
            if isinstance(result, Refusal):
                raise type(result)(result.message, said.claims[0].predicate if said.claims else None)
            self.written += zip(said.claims, result.claims, strict=True)

    def _observation(self, source: str, **content: Any) -> ObservationIn:
        ref = REF_PREFIX + secrets.token_hex(16)
        return ObservationIn(source=source, ref=ref, author=usual_author(self.caller), **content)


@contextmanager
def editing(caller: Caller, names: Collection[str]) -> Iterator[Edit]:
    """Reads those entities and writes under one lock, so that parallel calls double nothing. A refusal undoes all."""
    caller.require_agent()
    with together(caller) as caller:
        edit = Edit(caller, names)
        yield edit
        edit.save()
