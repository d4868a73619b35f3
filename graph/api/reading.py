"""Facts, entities and predicates, for any token of the base."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from django.db.models import BigIntegerField, F, Q
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import Query, Router
from typing_extensions import TypedDict

from graph import rows
from graph.access import Caller
from graph.api.common import Page, Paging, caller_of, page_of, paged, parse_id, reply, rows_after
from graph.clusters import Clusters, show_heads
from graph.errors import Invalid, NotFound
from graph.facts import believed, evidence_of, facts_at
from graph.models import Entity, Fact, FormerFact, Mention, Observation, Predicate, Source
from graph.text import fold
from graph.times import in_utc
from graph.values import served
from graph.visibility import claims_seen_by, find

MAX_EVIDENCE = 1000
router = Router(tags=["Reading"])


class Named(TypedDict):
    id: str
    name: str


class FactOut(TypedDict):
    id: str
    subject: Named
    predicate: str
    value: str | bool | int | float | Named
    valid_from: datetime
    valid_to: datetime | None
    rule: str
    contested: bool
    derived: bool
    entry: str


class Evidence(TypedDict):
    claim: str
    observation: str
    source: str
    author: str | None
    quote: str | None


class FactInFull(FactOut):
    evidence: list[Evidence]
    one_token: bool


class EntityOut(Named):
    type: str | None
    names: list[str]


class PredicateOut(TypedDict):
    name: str
    value: str | None
    many: bool | None
    aliases: list[str]
    identifies: bool
    transitive: bool
    inverse: str | None


def named(entity: Entity) -> Named:
    return {"id": str(entity.id), "name": entity.name}


def _moment(caller: Caller, written: str, field: str) -> datetime | None:
    try:
        return in_utc(datetime.fromisoformat(written), caller.setup.zone) if written else None
    except ValueError:
        raise Invalid(_("Give an ISO 8601 time such as 2026-09-01T09:00:00Z, with any + sent as %2B."), field) from None


def _members(caller: Caller, entity_id: str) -> list[int]:
    entity = find(caller, Entity.objects.all(), parse_id(entity_id))
    return Clusters([entity.id]).members(entity.id) if entity.head_id else [entity.id]


def _describe_facts(facts: Sequence[Fact | FormerFact]) -> Iterator[FactOut]:
    show_heads(facts)
    predicates = {p.id: p.name for p in rows.select(Predicate, "id", (fact.predicate_id for fact in facts))}
    for fact in facts:
        yield {
            "id": str(fact.fact_id),
            "subject": named(fact.subject),
            "predicate": predicates[fact.predicate_id],
            "value": served(fact),
            "valid_from": fact.valid_from,
            "valid_to": fact.valid_to,
            "rule": fact.rule,
            "contested": fact.contested,
            "derived": False,
            "entry": str(fact.entry_id),
        }


@router.get("/{base}/facts", response=Page[FactOut])
def list_facts(
    request: HttpRequest,
    base: str,
    paging: Query[Paging],
    entity: str = "",
    predicate: str = "",
    valid_at: str = "",
    known_at: str = "",
) -> HttpResponse:
    """The facts that held at `valid_at`, as they were believed at `known_at`. Both default to now."""
    caller = caller_of(request, base)
    tables = facts_at(
        caller.setup.id,
        members=_members(caller, entity) if entity else (),
        predicate=caller.setup.predicate(predicate),
        valid_at=_moment(caller, valid_at, "valid_at"),
        known_at=_moment(caller, known_at, "known_at"),
    )
    if predicate and not caller.setup.predicate(predicate):
        tables = []
    # A fact that changes between the two reads is in both tables.
    found = {fact.number: fact for table in tables for fact in rows_after(table, paging, ["number"])}
    return page_of([found[number] for number in sorted(found)], paging, _describe_facts, ["number"])


@router.get("/{base}/facts/{fact_id}", response=FactInFull)
def get_fact(request: HttpRequest, base: str, fact_id: str, known_at: str = "") -> HttpResponse:
    """A fact with up to 1,000 pieces of its evidence. A withdrawn fact is found only with a `known_at`."""
    caller, number = caller_of(request, base), parse_id(fact_id)
    tables = believed(_moment(caller, known_at, "known_at")) if caller.owns_id(number) else []
    fact = next((fact for table in tables for fact in table.filter(number=number)), None)
    if fact is None:
        raise NotFound(_("There is no such fact."))
    claims = evidence_of(fact)
    writers = claims.order_by().values_list("token_id", "observation__imported_id").distinct()[:2]
    shown = list((claims & claims_seen_by(caller)).order_by("id")[:MAX_EVIDENCE])
    observations = {o.id: o for o in rows.select(Observation, "id", (claim.observation_id for claim in shown))}
    sources = {s.id: s.key for s in rows.select(Source, "id", (o.source_id for o in observations.values()))}
    evidence = [
        {
            "claim": str(claim.id),
            "observation": str(claim.observation_id),
            "source": sources[observation.source_id],
            "author": observation.author or None,
            "quote": claim.quote_in(observation.text) or None,
        }
        for claim in shown
        if (observation := observations[claim.observation_id])
    ]
    return reply({**next(_describe_facts([fact])), "evidence": evidence, "one_token": len(writers) == 1})


def _describe_entities(entities: Sequence[Entity]) -> list[EntityOut]:
    clusters = Clusters(entity.id for entity in entities)
    heads = [clusters.head(entity.id) for entity in entities]
    names = {head.id: {fold(head.name): head.name} for head in heads}
    for mention in sorted(rows.select(Mention, "entity_id", clusters.entities), key=lambda mention: mention.id):
        names[clusters.root(mention.entity_id)].setdefault(fold(mention.name), mention.name)
    return [
        {**named(head), "type": clusters.type_of(head.id) or None, "names": [*names[head.id].values()]}
        for head in heads
    ]


@router.get("/{base}/entities", response=Page[EntityOut])
def list_entities(request: HttpRequest, base: str, paging: Query[Paging], name: str = "") -> HttpResponse:
    """All clusters, or those that bear a name, whatever its case, width and spacing."""
    base_id = caller_of(request, base).setup.id
    heads = Entity.objects.of(base_id).filter(Q(head_id=None) | Q(head_id=F("id")))
    if name:
        bearers = (
            Mention.objects.filter(name_index=Mention.index_name(base_id, name))
            if "\0" not in name
            else Mention.objects.none()
        )
        heads = Entity.objects.filter(
            id__in=bearers.values(head=Coalesce("entity__head_id", "entity_id", output_field=BigIntegerField()))
        )
    return paged(heads, paging, _describe_entities)


@router.get("/{base}/entities/{entity_id}", response=EntityOut)
def get_entity(request: HttpRequest, base: str, entity_id: str) -> HttpResponse:
    return reply(_describe_entities([find(caller_of(request, base), Entity.objects.all(), parse_id(entity_id))])[0])


def describe_predicate(predicate: Predicate) -> PredicateOut:
    return {
        "name": predicate.name,
        "value": predicate.value or None,
        "many": predicate.many,
        "aliases": predicate.aliases,
        "identifies": predicate.identifies,
        "transitive": predicate.transitive,
        "inverse": predicate.inverse or None,
    }


@router.get("/{base}/predicates", response=Page[PredicateOut])
def list_predicates(request: HttpRequest, base: str, paging: Query[Paging]) -> HttpResponse:
    """An undeclared predicate has a null `value`, and a null `many` until a person settles it."""
    setup = caller_of(request, base).setup
    absorbed = [predicate.id for predicate in setup.predicates.values() if setup.is_absorbed(predicate)]
    predicates = Predicate.objects.filter(base_id=setup.id).exclude(id__in=absorbed)
    return paged(predicates, paging, lambda shown: map(describe_predicate, shown))
