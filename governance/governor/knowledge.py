"""What the governor knows of a base: a sample of its entities, and what its people have decided."""

import random
from collections import OrderedDict
from dataclasses import dataclass

from django.db.models import Count, Max, QuerySet

from governance.governor.profiles import entity_profiles, schema_of
from governance.identity.referee import Referee
from governance.identity.terms import Answer, Profile, Schema
from graph import rows
from graph.clusters import Clusters
from graph.models import Entity, Judgment
from graph.models.judgments import PRECEDENT
from graph.setup import Setup
from ledger.models import Chain

SAMPLE, LATEST_ANSWERS, BASES_KEPT = 3000, 2000, 8
# The sample is drawn again whenever the base has grown by this factor, so its cost stays in step with intake.
GROWTH = 1.5


@dataclass(slots=True)
class _Known:
    size: int
    sample: list[Profile]
    basis: tuple[Schema, object] | None = None
    judge: Referee | None = None


_known: OrderedDict[int, _Known] = OrderedDict()


def precedents_in(base_id: int) -> QuerySet[Judgment]:
    """Only people's entries: each of these rows was written or undone by one."""
    return Judgment.objects.of(base_id).filter(PRECEDENT)


def judge_for(setup: Setup) -> Referee:
    size, known = rows.select(Chain, "id", [setup.id])[0].ids_issued, _known.pop(setup.id, None)
    if known is None or size > known.size * GROWTH:
        known = _Known(size, _sample(setup))
    _known[setup.id] = known
    while len(_known) > BASES_KEPT:
        _known.popitem(last=False)
    basis = schema_of(setup), precedents_in(setup.id).aggregate(Count("id"), Max("id"), Max("undone_at"))
    if known.judge is None or known.basis != basis:
        known.basis, known.judge = basis, Referee(known.sample, basis[0], _answers(setup))
    return known.judge


def _sample(setup: Setup) -> list[Profile]:
    ids = list(Entity.objects.of(setup.id).order_by("id").values_list("id", flat=True))
    return list(entity_profiles(setup, Clusters(), random.Random(0).sample(ids, min(len(ids), SAMPLE))).values())


def _answers(setup: Setup) -> list[Answer]:
    """One answer a pair: people's last word on it, and whether they undid a merge on the way there."""
    judgments = sorted(
        precedents_in(setup.id).order_by("-id")[:LATEST_ANSWERS], key=lambda j: j.undone_by_id or j.entry_id
    )
    latest = {(judgment.left_id, judgment.right_id): judgment for judgment in judgments}
    undone = {(judgment.left_id, judgment.right_id) for judgment in judgments if judgment.undone_at}
    profiles = entity_profiles(setup, Clusters(), {side for sides in latest for side in sides})
    return [
        Answer(
            profiles[judgment.left_id],
            profiles[judgment.right_id],
            same=judgment.joins,
            undid_merge=sides in undone and not judgment.joins,
            # Taking back one's own merge only withdraws an answer.
            teaches=not (judgment.undone_at and judgment.by_person),
            entry=judgment.undone_by_id or judgment.entry_id,
        )
        for sides, judgment in latest.items()
    ]
