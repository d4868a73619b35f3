"""Writes a batch as it was sent. One within the limits can hold 170,000 claims: too many for one transaction."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.utils import timezone

from governance.gate.receipts import Written
from governance.gate.writing import write_observations
from governance.inputs import ObservationIn, validated
from graph.access import Caller
from graph.errors import Refusal

CLAIMS_A_RUN = 10_000


def write_in_runs(caller: Caller, items: Iterable[Any]) -> Iterator[Written | Refusal]:
    """Each item is validated apart, so that a bad one costs no other. Other writers get the lock between runs."""
    sent_at = timezone.now()
    for run in _runs(items):
        yield from write_observations(caller, run, undated=sent_at)


def _runs(items: Iterable[Any]) -> Iterator[list[ObservationIn | Refusal]]:
    run: list[ObservationIn | Refusal] = []
    claims = 0
    for item in items:
        if claims >= CLAIMS_A_RUN:
            yield run
            run, claims = [], 0
        try:
            run.append(observation := validated(ObservationIn, item))
            claims += len(observation.claims)
        except Refusal as refusal:
            run.append(refusal)
    yield run
