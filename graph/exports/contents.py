"""Reads the facts of an export. No query stays open between batches, so a slow download holds nothing up."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Q

from graph import rows
from graph.access import Caller
from graph.describing import FactOut, describe_facts
from graph.evidence import Evidence, evidence_for
from graph.exports.former_clusters import FormerClusters
from graph.facts import AnyFact, among, believed, facts_at, holding_at
from graph.models import Departure, Naming
from graph.models.scoped import id_range

FACTS_A_BATCH, IDS_A_BATCH = 500, 4000


class Exported(NamedTuple):
    stored: AnyFact
    fact: FactOut
    evidence: list[Evidence]


Batch = list[Exported]


def batches_of(caller: Caller, export: Departure) -> Iterator[Batch]:
    for wanted in _selections(export):
        tables = (table.filter(wanted, holding_at(export.at)) for table in believed(export.at))
        # A fact that changes between the two reads is in both tables.
        found = {fact.number: fact for table in tables for fact in table}
        if facts := [found[number] for number in sorted(found)]:
            clusters = FormerClusters(export.id)
            described = describe_facts(facts, clusters)
            evidence = evidence_for(caller, clusters, facts, before=export.id)
            yield [Exported(fact, one, evidence[fact.number]) for fact, one in zip(facts, described, strict=True)]


def _selections(export: Departure) -> Iterator[Q]:
    if export.whole:
        for first in range(id_range(export.base_id)[0], export.id, IDS_A_BATCH):
            yield Q(number__range=(first, first + IDS_A_BATCH - 1))
        return
    members = [naming.entity_id for naming in rows.select(Naming, "departure_id", [export.id])]
    tables = facts_at(export.base_id, members=members, valid_at=export.at, known_at=export.at)
    numbers = sorted({number for table in tables for number in table.values_list("number", flat=True)})
    for start in range(0, len(numbers), FACTS_A_BATCH):
        yield Q(number__in=among(numbers[start : start + FACTS_A_BATCH]))
