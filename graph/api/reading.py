"""Facts, entities and predicates, for any token of the base."""

from django.db.models import BigIntegerField, F, Q
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from typing_extensions import TypedDict

from graph.api.common import caller_of, parse_id, parse_moment, reply
from graph.api.paging import Page, Paging, paged
from graph.asking import FactInFull, FactPage, fact_in_full, page_of_facts
from graph.describing import EntityOut, describe_entities
from graph.models import Entity, Mention, Predicate
from graph.visibility import find

router = Router(tags=["Reading"])


class PredicateOut(TypedDict):
    name: str
    value: str | None
    many: bool | None
    aliases: list[str]
    identifies: bool
    transitive: bool
    inverse: str | None


@router.get("/{base}/facts", response=FactPage)
def list_facts(
    request: HttpRequest,
    base: str,
    paging: Query[Paging],
    entity: str = "",
    predicate: str = "",
    valid_at: str = "",
    known_at: str = "",
) -> HttpResponse:
    """The facts that held at `valid_at`, as they were believed at `known_at`. Both default to now.

    With `entity`, derived facts follow the stored ones, and `truncated` says that their walk stopped at its bound.
    """
    caller = caller_of(request, base)
    when = {
        "valid_at": parse_moment(caller, valid_at, "valid_at"),
        "known_at": parse_moment(caller, known_at, "known_at"),
    }
    entity_id = parse_id(entity) if entity else None
    return reply(page_of_facts(caller, paging, entity_id=entity_id, predicate=predicate, **when))


@router.get("/{base}/facts/{fact_id}", response=FactInFull)
def get_fact(request: HttpRequest, base: str, fact_id: str, known_at: str = "") -> HttpResponse:
    """A fact with up to 1,000 pieces of its evidence. A withdrawn fact is found only with a `known_at`."""
    caller = caller_of(request, base)
    return reply(fact_in_full(caller, fact_id, parse_moment(caller, known_at, "known_at")))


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
    return paged(heads, paging, describe_entities)


@router.get("/{base}/entities/{entity_id}", response=EntityOut)
def get_entity(request: HttpRequest, base: str, entity_id: str) -> HttpResponse:
    return reply(describe_entities([find(caller_of(request, base), Entity.objects.all(), parse_id(entity_id))])[0])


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
