"""What one base's lock allows: the same writers and claims, on one base and spread over several."""

import time
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import cycle
from statistics import mean

from benchmarks.intake import in_batches
from benchmarks.machines.cluster import Base
from benchmarks.machines.sharing import NO_MODEL
from benchmarks.workloads import SETUP, records

WRITERS = 4
_WAITING = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"


def _write_at_once(cluster, bases, claims, batch):
    """Gives the claims a second, and how many connections waited for a lock on average."""

    def write(writer, base):
        for observations in in_batches(records(claims // WRITERS, f"w{writer}"), batch):
            base.write(observations)

    started, waiting = time.perf_counter(), []
    with ThreadPoolExecutor(WRITERS) as writers:
        jobs = [writers.submit(write, *job) for job in zip(range(WRITERS), cycle(bases))]
        while wait(jobs, timeout=0.05).not_done:
            waiting.append(cluster.database.execute(_WAITING).fetchone()[0])
        for job in jobs:
            job.result()
    return claims / (time.perf_counter() - started), mean(waiting)


def measure_ceiling(cluster, size):
    print(f"\n| {WRITERS} writers | Bases | Claims a second | Waiting for a lock |\n" + "| --- " * 4 + "|")
    for batch, claims in ((1, size // 50), (500, size // 2)):
        for count in (1, WRITERS):
            bases = [Base(cluster, f"by-{batch}-{n}-of-{count}", SETUP | NO_MODEL) for n in range(count)]
            rate, waiting = _write_at_once(cluster, bases, claims, batch)
            print(f"| {batch} a request | {count} | {rate:,.0f} | {waiting:.1f} |", flush=True)
            for base in bases:
                base.settle()
