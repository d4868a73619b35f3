"""Reads the documents that the index proposed, within what the reader may see, and credits their entities."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import Any

from django.utils import timezone

from graph import rows
from graph.access import Caller
from graph.clusters import Clusters
from graph.models import Claim, Mention
from graph.search import sifting
from graph.search.documents import NAME, PASSAGE, VALUE, Document, span_of
from graph.search.query import WEIGHT_OF_KIND, Match, Query
from graph.search.sifting import UNCONFIRMED
from graph.search.words import words_of

WAITING, PAST = 0.8, 0.4
AS_OBJECT, OUTSIDE_QUOTE, IN_FULL = 0.7, 0.5, 0.5
# A quote is read this far beyond its passage, for a phrase that runs over the edge.
MARGIN = 50


@dataclass(frozen=True, slots=True)
class Passage:
    """At most 600 characters of an observation, from the offset `start`."""

    observation_id: int
    source_id: int
    author: str
    said_at: datetime
    start: int
    text: str
    score: float


@dataclass(slots=True)
class Tally:
    """What speaks for one cluster. Each term counts once, where it matches best."""

    match: Match = field(default_factory=dict)
    bonus: float = 0
    verbatim: float = 0
    claims: dict[int, float] = field(default_factory=dict)
    passages: set[Passage] = field(default_factory=set)


class Matcher:
    def __init__(self, caller: Caller, query: Query, documents: Collection[Document]) -> None:
        self.caller, self.query, self.now, self.clusters = caller, query, timezone.now(), Clusters()
        self.tallies: dict[int, Tally] = defaultdict(Tally)
        self.unclaimed: list[Passage] = []
        self._names([document.id for document in documents if document.kind == NAME])
        self._claims(
            {document.id for document in documents if document.kind == VALUE},
            [document for document in documents if document.kind == PASSAGE],
        )

    def score(self, root: int) -> float:
        return self.query.score(self.tallies[root].match) + self.tallies[root].bonus

    def rank(self, root: int) -> tuple[float, float, int, int]:
        """The query word for word comes first, and of equal scores, the one with more claims that match."""
        return -self.tallies[root].verbatim, -self.score(root), -len(self.tallies[root].claims), root

    def _credit(self, entity_id: int, match: Match, weight: float) -> Tally:
        tally = self.tallies[self.clusters.root(entity_id)]
        for term, sureness in match.items():
            tally.match[term] = max(tally.match.get(term, 0), sureness * weight)
        return tally

    def _credit_own(self, entity_id: int, words: list[str], match: Match, weight: float, claim_id: int = 0) -> None:
        """For the entity's own name, value or quote."""
        tally, score = self._credit(entity_id, match, weight), self.query.score(match) * weight
        tally.bonus = max(tally.bonus, score * self.query.share_of(words) * IN_FULL)
        tally.verbatim = max(tally.verbatim, weight * self.query.is_in(words))
        if claim_id:
            tally.claims[claim_id] = max(tally.claims.get(claim_id, 0), score)

    def _names(self, ids: list[int]) -> None:
        mentions = rows.select(Mention, "id", ids, only="entity_id name")
        if not mentions:
            return
        self.clusters.load(mention.entity_id for mention in mentions)
        roots = {
            self.clusters.root(entity.id) for entity in sifting.entities_spoken_of(self.caller, self.clusters.entities)
        }
        for mention in mentions:
            words = words_of(mention.name)
            if self.clusters.root(mention.entity_id) in roots and (match := self.query.match_name(words)):
                self._credit_own(mention.entity_id, words, match, WEIGHT_OF_KIND[NAME])

    def _claims(self, ids: set[int], parts: list[Document]) -> None:
        if not (ids or parts):
            return
        observations = {row.id: row for row in sifting.observations_by_id(self.caller, {part.id for part in parts})}
        claims = sifting.claims_by_observation(self.caller, observations)
        claims += sifting.claims_by_id(self.caller, ids - {claim.id for claim in claims})
        self.clusters.load(entity_id for c in claims for entity_id in (c.subject_id, c.object_id) if entity_id)
        claims_of = defaultdict(list)
        for claim in claims:
            claims_of[claim.observation_id].append(claim)
            if claim.alive and claim.id in ids and (match := self.query.match(words := words_of(claim.words))):
                weight = WEIGHT_OF_KIND[VALUE] * self._standing(claim)
                self._credit_own(claim.subject_id, words, match, weight, claim.id)
        for part in parts:
            if part.id in observations:
                self._passage(observations[part.id], part.part, claims_of[part.id])

    def _passage(self, observation: Any, part: int, claims: list[Any]) -> None:
        @cache
        def read(start: int, end: int) -> tuple[list[str], Match]:
            words = words_of(observation.words[start:end])
            return words, self.query.match(words)

        start, end = span_of(observation.words, part)
        if not (match := read(start, end)[1]):
            return
        weight, origin = WEIGHT_OF_KIND[PASSAGE], (observation.source_id, observation.author, observation.said_at)
        score = self.query.score(match) * weight
        passage = Passage(observation.id, *origin, start, observation.words[start:end], score)
        if not claims:
            self.unclaimed.append(passage)
        for claim in (claim for claim in claims if claim.alive):
            standing = weight * self._standing(claim)
            self._credit(claim.subject_id, match, standing * OUTSIDE_QUOTE).passages.add(passage)
            if not (claim.quote_end and claim.quote_start < end and start < claim.quote_end):
                continue
            words, quoted = read(max(start - MARGIN, claim.quote_start), min(end + MARGIN, claim.quote_end))
            if quoted:
                self._credit_own(claim.subject_id, words, quoted, standing, claim.id)
                if claim.object_id:
                    self._credit(claim.object_id, quoted, standing * AS_OBJECT).passages.add(passage)

    def _standing(self, claim: Any) -> float:
        if claim.status in UNCONFIRMED:
            return WAITING
        until = claim.holds_until or claim.valid_to
        holds = until > self.now if until else claim.status == Claim.Status.COMMITTED
        return 1 if holds and not claim.ends else PAST
