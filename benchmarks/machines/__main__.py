"""Runs Ratifact on several machines, and exits with 1 if a check fails: `sudo python -m benchmarks.machines`.

It needs root, iproute2, and Debian's postgresql and redis-server.
"""

import argparse
import os
import shutil
import subprocess
import sys
from collections import defaultdict
from datetime import datetime, timedelta
from itertools import pairwise

from benchmarks.machines.ceiling import measure_ceiling
from benchmarks.machines.cluster import ROLES, running
from benchmarks.machines.network import HUB, WORKERS, namespaces, on
from benchmarks.machines.racing import race
from benchmarks.machines.sharing import share


def turns_were_shared(cluster):
    turns = defaultdict(list)
    for worker in WORKERS:
        for line in (line for line in cluster.log_of(worker) if line["logger"] == "governance.rota"):
            ended = datetime.fromisoformat(line["time"])
            turns[line["base_id"]].append((ended - timedelta(milliseconds=line["ms"]), ended, worker))
    busiest = max(turns.values(), key=len)
    workers = {worker for *_, worker in busiest}
    yield f"{len(workers)} workers shared the busiest base's {len(busiest)} turns", len(workers) == len(WORKERS)
    overlaps = sum(later[0] < earlier[1] for own in turns.values() for earlier, later in pairwise(sorted(own)))
    yield f"Of {sum(map(len, turns.values())):,} turns, {overlaps} began during another on the same base", not overlaps


def ended_well(cluster):
    yield "Every ledger verifies", "intact" in cluster.run("verify")
    for process in cluster.processes.values():
        process.terminate()
    statuses = {process.wait(60) for process in cluster.processes.values()}
    [pulses] = cluster.database.execute("SELECT count(*) FROM governance_pulse").fetchone()
    yield f"On SIGTERM, the processes ended with {statuses} and left {pulses} pulses", (statuses, pulses) == ({0}, 0)
    trouble = [line for machine in ROLES for line in cluster.log_of(machine) if line["level"] in ("ERROR", "CRITICAL")]
    yield f"Errors in the logs: {len(trouble)} {trouble[:1] or ''}", not trouble


def run(network, size):
    with running(network) as cluster:
        checks = [*race(cluster), *share(cluster, size)]
        measure_ceiling(cluster, size)
        checks += [*turns_were_shared(cluster), *ended_well(cluster)]
    print("", *(f"{'ok' if holds else 'FAILED':6} {claim}" for claim, holds in checks), sep="\n")
    return all(holds for _, holds in checks)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=100_000, help="claims in each of the large base's jobs")
    parser.add_argument("--network", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.network:
        return 0 if run(options.network, options.size) else 1
    if os.getuid() or not shutil.which("ip"):
        parser.error("making network namespaces needs root, and the `ip` of iproute2")
    with namespaces(network := f"ratifact{os.getpid()}"):
        again = [sys.executable, "-m", __package__, f"--size={options.size}", f"--network={network}"]
        return subprocess.call([*on(network, HUB), *again])


if __name__ == "__main__":
    sys.exit(main())
