"""Reads facts on both time axes: when they held, and when they were believed."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any

from django.db.models import F, Q, QuerySet
from django.db.models.expressions import RawSQL
from django.utils import timezone

from graph import rows
from graph.clusters import Clusters
from graph.models import Claim, Fact, FormerFact, Predicate
from graph.models.observations import Statement
from graph.models.scoped import id_range

AnyFact = Fact | FormerFact


def among(ids: Collection[int]) -> Collection[int] | RawSQL:
    """For `__in`. A short list lets the planner see its ids, and a long one must not meet the limit on parameters."""
    if len(ids) <= 500:
        return ids
    subquery, parameter = rows.members_of(ids)
    return RawSQL(subquery, [parameter])


def holding_at(moment: datetime) -> Q:
    return Q(valid_from__lte=moment) & (Q(valid_to=None) | Q(valid_to__gt=moment))


def holds(fact: AnyFact, moment: datetime) -> bool:
    return fact.valid_from <= moment and (fact.valid_to is None or moment < fact.valid_to)


def believed(known_at: datetime | None) -> list[QuerySet[Any]]:
    """The tables that hold what was believed then, or now. In each, `number` is the fact's id."""
    tables: list[QuerySet[Any]] = [Fact.objects.annotate(number=F("id"))]
    if known_at:
        tables.append(FormerFact.objects.annotate(number=F("fact_id")).filter(believed_to__gt=known_at))
        tables = [table.filter(believed_from__lte=known_at) for table in tables]
    return tables


def facts_at(
    base_id: int,
    *,
    members: Collection[int] = (),
    predicate: Predicate | None = None,
    valid_at: datetime | None = None,
    known_at: datetime | None = None,
) -> list[QuerySet[Any]]:
    wanted = holding_at(valid_at or timezone.now())
    # An entity is in one base already, and a second filter would only tempt the planner away from its index.
    wanted &= Q(subject__in=among(members)) if members else Q(number__range=id_range(base_id))
    if predicate:
        wanted &= Q(predicate=predicate)
    return [table.filter(wanted) for table in believed(known_at)]


def numbered(numbers: Collection[int], known_at: datetime | None = None) -> dict[int, AnyFact]:
    """By id, those that were believed then, or are now."""
    return {fact.fact_id: fact for table in believed(known_at) for fact in table.filter(number__in=among(numbers))}


def last_believed(numbers: Collection[int]) -> dict[int, AnyFact]:
    """By id, as each stands now or, if it was withdrawn, as it stood last."""
    standing = numbered(numbers)
    former = sorted(rows.select(FormerFact, "fact_id", set(numbers) - standing.keys()), key=lambda fact: fact.id)
    return {fact.fact_id: fact for fact in former} | standing


def entities_in(statements: Iterable[Statement]) -> set[int]:
    return {entity_id for one in statements for entity_id in (one.subject_id, one.object_id) if entity_id}


def evidence_of(fact: AnyFact, clusters: Clusters | None = None) -> QuerySet[Claim]:
    """What ratified it, and all that has joined it since."""
    members = (clusters or Clusters([fact.subject_id])).members(fact.subject_id)
    joined = Q(subject__in=members, predicate_id=fact.predicate_id, value_key=fact.value_key, fact_id=fact.fact_id)
    # Naming every tier lets the index reach the value.
    return Claim.objects.filter((joined & Q(tier__in=Claim.Tier.values)) | Q(id__in=fact.basis))
