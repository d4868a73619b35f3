"""Reads facts on both time axes: when they held, and when they were believed."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from graph.clusters import Clusters
from graph.models import Claim, Fact, FormerFact, Predicate
from graph.models.scoped import id_range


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
    valid_at = valid_at or timezone.now()
    wanted = Q(valid_from__lte=valid_at) & (Q(valid_to=None) | Q(valid_to__gt=valid_at))
    # An entity is in one base already, and a second filter would only tempt the planner away from its index.
    wanted &= Q(subject__in=members) if members else Q(number__range=id_range(base_id))
    if predicate:
        wanted &= Q(predicate=predicate)
    return [table.filter(wanted) for table in believed(known_at)]


def evidence_of(fact: Fact | FormerFact) -> QuerySet[Claim]:
    """What ratified it, and all that has joined it since."""
    members = Clusters([fact.subject_id]).members(fact.subject_id)
    joined = Q(subject__in=members, predicate_id=fact.predicate_id, value_key=fact.value_key, fact_id=fact.fact_id)
    # Naming every tier lets the index reach the value.
    return Claim.objects.filter((joined & Q(tier__in=Claim.Tier.values)) | Q(id__in=fact.basis))
