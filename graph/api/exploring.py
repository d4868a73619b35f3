"""Search and neighbourhoods, for any token of the base."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import islice

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from graph import rows
from graph.api.common import caller_of, parse_id, parse_moment, reply
from graph.clusters import show_heads
from graph.describing import EntityOut, FactOut, Named, describe_entities, describe_facts
from graph.models import Claim, Predicate, Source
from graph.neighbourhood import MAX_DEPTH, MAX_FACTS, neighbourhood
from graph.search import Passage, Results, search
from graph.values import served

router = Router(tags=["Reading"])


class Sought(BaseModel):
    q: str = Field("", description="Names, values, words of a passage, or a question. No character is an operator.")
    limit: int = Field(20, ge=1, le=1000)
    cursor: str = Field("", pattern=r"^[0-9]{0,9}$", description="The `next` of the page before.")


class Reach(BaseModel):
    depth: int = Field(1, ge=1, le=MAX_DEPTH)
    limit: int = Field(200, ge=1, le=MAX_FACTS, description="The most facts to follow.")
    valid_at: str = ""
    known_at: str = ""


class PassageOut(TypedDict):
    observation: str
    source: str
    author: str | None
    said_at: datetime
    start: int
    text: str


class UnconfirmedOut(TypedDict):
    id: str
    observation: str
    predicate: str
    value: str | bool | int | float | Named
    ends: bool
    status: str
    reason: str | None


class HitOut(TypedDict):
    entity: EntityOut
    facts: list[FactOut]
    more_facts: bool
    unconfirmed: list[UnconfirmedOut]
    passages: list[PassageOut]


class Found(TypedDict):
    items: list[HitOut]
    passages: list[PassageOut]
    indexing: bool
    next: str | None


class Neighbour(EntityOut):
    distance: int


class NeighbourhoodOut(TypedDict):
    entities: list[Neighbour]
    facts: list[FactOut]
    truncated: bool


def _describe_claims(claims: Sequence[Claim]) -> Iterator[UnconfirmedOut]:
    show_heads(claims)
    predicates = {p.id: p.name for p in rows.select(Predicate, "id", (claim.predicate_id for claim in claims))}
    for claim in claims:
        yield {
            "id": str(claim.id),
            "observation": str(claim.observation_id),
            "predicate": predicates[claim.predicate_id],
            "value": served(claim),
            "ends": claim.ends,
            "status": claim.status,
            "reason": claim.reason or None,
        }


def _describe_passages(passages: Sequence[Passage]) -> Iterator[PassageOut]:
    sources = {s.id: s.key for s in rows.select(Source, "id", (one.source_id for one in passages), only="id key")}
    for passage in passages:
        yield {
            "observation": str(passage.observation_id),
            "source": sources[passage.source_id],
            "author": passage.author or None,
            "said_at": passage.said_at,
            "start": passage.start,
            "text": passage.text,
        }


def describe_results(results: Results, next_cursor: str | None = None) -> Found:
    hits = results.hits
    facts = iter(describe_facts([fact for hit in hits for fact in hit.facts]))
    claims = _describe_claims([claim for hit in hits for claim in hit.unconfirmed])
    passages = _describe_passages([*(passage for hit in hits for passage in hit.passages), *results.passages])
    items: list[HitOut] = [
        {
            "entity": entity,
            "facts": list(islice(facts, len(hit.facts))),
            "more_facts": hit.more_facts,
            "unconfirmed": list(islice(claims, len(hit.unconfirmed))),
            "passages": list(islice(passages, len(hit.passages))),
        }
        for hit, entity in zip(hits, describe_entities([hit.entity for hit in hits]), strict=True)
    ]
    return {"items": items, "passages": list(passages), "indexing": results.indexing, "next": next_cursor}


@router.get("/{base}/search", response=Found)
def search_base(request: HttpRequest, base: str, sought: Query[Sought]) -> HttpResponse:
    """Entities by name, value or passage, best first. The outer `passages` are from observations with no claims."""
    caller, offset = caller_of(request, base), int(sought.cursor or 0)
    results = search(caller, sought.q, limit=sought.limit, offset=offset)
    return reply(describe_results(results, str(offset + sought.limit) if results.more else None))


@router.get("/{base}/entities/{entity_id}/neighbours", response=NeighbourhoodOut)
def get_neighbours(request: HttpRequest, base: str, entity_id: str, reach: Query[Reach]) -> HttpResponse:
    """The entities within `depth` facts of this one, in either direction, and those facts."""
    caller = caller_of(request, base)
    found = neighbourhood(
        caller,
        parse_id(entity_id),
        depth=reach.depth,
        limit=reach.limit,
        valid_at=parse_moment(caller, reach.valid_at, "valid_at"),
        known_at=parse_moment(caller, reach.known_at, "known_at"),
    )
    described = zip(describe_entities([*found.entities]), found.entities.values(), strict=True)
    entities = [{**entity, "distance": distance} for entity, distance in described]
    return reply({"entities": entities, "facts": describe_facts(found.facts), "truncated": found.truncated})
