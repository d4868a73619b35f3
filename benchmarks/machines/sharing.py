"""How a small base fares while a large one imports, works off a backlog, or is crowded with writers."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from benchmarks.intake import in_batches
from benchmarks.machines.cluster import Base, Refused
from benchmarks.workloads import SETUP, records

CROWD, BATCH, ALONE_SECONDS = 64, 500, 10
NO_MODEL = {"daily_model_calls": 0, "daily_extraction_calls": 0}
# The large base's source has no authority at first, so that a grant reaches every slot.
UNGRANTED = SETUP | NO_MODEL | {"sources": [{"key": "erp"}]}


def _import(cluster, large, size):
    path = cluster.folder / "orders.jsonl"
    path.write_text("\n".join(map(json.dumps, records(size, "order"))))
    cluster.run("load", large.slug, str(path))
    large.settle()


def _backlog(large):
    large.set_up({"sources": [{"key": "erp", "settles": ["status"]}]})
    large.settle()


def _crowd(large, size):
    def send(batch):
        for _ in range(500):
            try:
                return large.write(batch)
            except Refused as refusal:
                if refusal.status != 429:
                    raise
                time.sleep(int(refusal.retry_after))
        raise TimeoutError("A batch was never taken.")

    with ThreadPoolExecutor(CROWD) as writers:
        list(writers.map(send, in_batches(records(size, "parcel"), BATCH)))


def _beside(job, cluster, small, observations):
    """The small base writes one claim and waits until it is idle, over and over, for as long as the job lasts."""
    writes, rounds, queued, began = [], [], 0, time.perf_counter()
    with ThreadPoolExecutor(1) as aside:
        running = aside.submit(job)
        while not running.done():
            started = time.perf_counter()
            small.post("/observations", next(observations))
            writes.append(time.perf_counter() - started)
            small.settle(pause=0.05)
            rounds.append(time.perf_counter() - started)
            queued = max(queued, cluster.broker.llen("celery"))
            time.sleep(0.2)
        running.result()
    return time.perf_counter() - began, writes, rounds, queued


def share(cluster, size):
    """Prints a table, and yields each claim that it checks, with whether it holds."""
    small, large = Base(cluster, "small", SETUP | NO_MODEL), Base(cluster, "large", UNGRANTED)
    jobs = {
        "Nothing": lambda: time.sleep(ALONE_SECONDS),
        f"An import of {size:,} claims": lambda: _import(cluster, large, size),
        f"A backlog of {size:,} slots": lambda: _backlog(large),
        f"{min(CROWD, size // BATCH)} writers of batches": lambda: _crowd(large, size),
    }
    observations = records(10**6, "note")
    results = {name: _beside(job, cluster, small, observations) for name, job in jobs.items()}
    large.settle()
    print("\n| Beside | Lasting, s | Writes | Write, ms | Worst | Until idle, ms | Worst | Longest queue |")
    print("| --- " * 8 + "|")
    for name, (seconds, writes, rounds, queued) in results.items():
        cells = (f"{1000 * pick(times):,.0f}" for times in (writes, rounds) for pick in (median, max))
        print("|", " | ".join([name, f"{seconds:.0f}", str(len(writes)), *cells, str(queued)]), "|", flush=True)
    for name, (seconds, _, rounds, _) in list(results.items())[1:]:
        # A starved base would wait for about as long as the job lasts.
        share = max(rounds) / seconds
        yield f"{name}: the small base's longest wait was {share:.0%} of the job, under a third", share < 1 / 3
