"""Prometheus's figures. All are read from rows, so every web process on every machine gives the same ones."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Count, Sum
from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from config.health import findings
from config.pulse import living
from governance.models import Mail, ModelDay, ModelOutage, Pair, Pulse, StaleSlot, Tally
from governance.tallies import AUTOMATIC, CLAIMS, OPEN
from graph.models import Base

# Each row holds its labels' values, and then its figure.
_Rows = Iterable[tuple[Any, ...]]


def exposition() -> bytes:
    return generate_latest(_Figures())


class _Figures(Collector):
    def collect(self) -> Iterator[Metric]:
        found = findings()
        well = ((part, not problem) for part, problem in found.items())
        yield _gauge("healthy", "1 if the health report finds nothing wrong with this part.", "part", well)
        if not found["database"]:
            yield from _of_the_installation()
            yield from _of_each_base()
            yield from _of_the_model()


def _of_the_installation() -> Iterator[Metric]:
    alive = Counter(living().values_list("kind", flat=True))
    yield _gauge("processes", "Processes that live.", "kind", ((kind, alive[kind]) for kind in Pulse.Kind.values))
    yield _gauge("mail_unsent", "Messages that have not left.", "", [(Mail.objects.filter(sent_at=None).count(),)])


def _of_each_base() -> Iterator[Metric]:
    """From the tallies and the queues, so that no figure counts a base's facts or claims."""
    bases, slugs = Base.objects.values_list, dict(Base.objects.values_list("pk", "slug"))

    def every_base(rows: _Rows) -> _Rows:
        figures = dict.fromkeys(slugs, 0) | dict(rows)
        return ((slug, figures[base_id]) for base_id, slug in slugs.items())

    def tallied(measure: str, *by: str) -> _Rows:
        return Tally.objects.filter(base_id__in=slugs, measure=measure).values_list(*by).annotate(Sum("count"))

    yield _counter("ledger_entries", "Entries in the ledger.", "base", bases("slug", "chain__length"))
    yield _counter("claims", "Claims that were written.", "base", every_base(tallied(CLAIMS, "base")))
    yield _counter("automatic_decisions", "Decisions of the machine.", "base", every_base(tallied(AUTOMATIC, "base")))
    yield _gauge("open_cards", "Cards that wait for people.", "base kind", tallied(OPEN, "base__slug", "name"))
    yield _gauge(
        "governance_on", "0 once a person or the breaker has switched it off.", "base", bases("slug", "governance")
    )
    yield _gauge("base_awake", "1 while work waits for a worker.", "base", bases("slug", "awake"))
    slots = StaleSlot.objects.values_list("base").annotate(Count("base"))
    yield _gauge("stale_slots", "Slots that wait to be routed again.", "base", every_base(slots))
    pairs = Pair.objects.filter(turn__isnull=False).values_list("base").annotate(Count("base"))
    yield _gauge("queued_pairs", "Pairs that wait for the governor.", "base", every_base(pairs))


def _of_the_model() -> Iterator[Metric]:
    def spent(unit: str, *kinds: str) -> _Rows:
        sums = ModelDay.objects.values_list("base__slug").annotate(*(Sum(f"{kind}_{unit}") for kind in kinds))
        return ((slug, kind, total) for slug, *totals in sums for kind, total in zip(kinds, totals, strict=True))

    calls = spent("calls", "model", "second_look", "extraction")
    yield _counter("model_calls", "Calls, by the budget that paid. A second look draws on two.", "base budget", calls)
    yield _counter("model_tokens", "Tokens.", "base direction", spent("tokens", "input", "output"))
    failures = ModelOutage.objects.values_list("base__slug", "failures")
    yield _gauge("model_failures", "Calls that have failed in a row.", "base", failures)


def _gauge(name: str, meaning: str, labels: str, rows: _Rows) -> Metric:
    return _filled(GaugeMetricFamily(f"ratifact_{name}", meaning, labels=labels.split()), rows)


def _counter(name: str, meaning: str, labels: str, rows: _Rows) -> Metric:
    return _filled(CounterMetricFamily(f"ratifact_{name}", meaning, labels=labels.split()), rows)


def _filled(family: GaugeMetricFamily | CounterMetricFamily, rows: _Rows) -> Metric:
    for *labels, figure in rows:
        family.add_metric(labels, figure)
    return family
