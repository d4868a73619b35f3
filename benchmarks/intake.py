"""How fast claims come in, as ratios to bare Django in the same run: `python -m benchmarks.intake`."""

import argparse
import json
import time
from itertools import islice
from statistics import median

from benchmarks.commands import load
from benchmarks.stage import stage
from benchmarks.workloads import WORKLOADS


def in_batches(items, size=1000):
    items = iter(items)
    return iter(lambda: list(islice(items, size)), [])


def timed(action, *args):
    started = time.perf_counter()
    action(*args)
    return time.perf_counter() - started


def measure_bulk(scene, name, count):
    from benchmarks.bare import store_claim_rows, store_narrow_rows

    # They alternate, so that a busy machine slows all alike.
    _, path, agent, _ = scene.new_base()
    wide = narrow = batches = 0
    for batch in in_batches(WORKLOADS[name](count, name)):
        wide += timed(store_claim_rows, batch)
        narrow += timed(store_narrow_rows, batch)
        body = json.dumps({"observations": batch}).encode()
        batches += timed(scene.call, "POST", f"{path}/observations/batch", agent, body)
    loaded, _, megabytes, _ = load(scene, scene.new_base()[0], WORKLOADS[name](count, name))
    shares = (f"1/{ours / wide:.1f} (1/{ours / narrow:.1f}) |" for ours in (batches, loaded))
    print(
        f"| {name} | {count:,} | {count / wide:,.0f}/s ({count / narrow:,.0f}/s) |",
        *shares,
        f"{megabytes:.0f} MB |",
        flush=True,
    )


def measure_single(scene, name, count):
    _, path, agent, _ = scene.new_base()
    bare, ours = [], []
    for observation in WORKLOADS[name](count, name):
        body = json.dumps(observation).encode()
        bare.append(timed(scene.call, "POST", "/api/v1/bases/bare/observations", agent, body))
        ours.append(timed(scene.call, "POST", f"{path}/observations", agent, body))
    warm = count // 10
    print(f"| {name} | {median(bare) * 1000:.1f} ms | {sum(bare[warm:]) / sum(ours[warm:]):.2f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="*", default=[20_000, 200_000])
    parser.add_argument("--singles", type=int, default=1000)
    parser.add_argument("--only", nargs="*", choices=WORKLOADS, default=list(WORKLOADS))
    parser.add_argument("--worker", action="store_true", help="let the governor work meanwhile")
    options = parser.parse_args()
    with stage(worker=options.worker) as scene:
        print("| Workload | Bare endpoint | Single write, share of its rate |\n| --- | --- | --- |")
        for name in options.only if options.singles else ():
            measure_single(scene, name, options.singles)
        print("\n| Workload | Claims | `bulk_create` | Batch endpoint | `load` | Peak memory of `load` |")
        print("| --- | --- | --- | --- | --- | --- |")
        for name in options.only:
            for count in options.sizes:
                measure_bulk(scene, name, count)


if __name__ == "__main__":
    main()
