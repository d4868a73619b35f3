"""Kills processes and services under load, and then checks that nothing was lost or doubled. See docs/faults.md."""

import argparse
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import django
from django.utils import timezone

from benchmarks.faults.injecting import KILL_SHARES, Faults
from benchmarks.faults.load import Load
from benchmarks.faults.site import running_site, wait_for

BASES = "north", "south", "west"
KILLS_PER_ROUND = 50
SETTLE_SECONDS = 180


def manage(site, stopping):
    while not stopping.wait(0.5):
        for process in site.processes:
            process.revive()


def torment(faults, kills, pool, stopping):
    """Kills with outages among them, and then outages alone, since a kill would hide a failure to recover."""
    shares = {kind: int(kills * share) for kind, share in KILL_SHARES.items()}
    shares["web"] += kills - sum(shares.values())
    killers = [pool.submit(faults.kill_repeatedly, kind, times, stopping) for kind, times in shares.items()]
    for number in range(1, (rounds := kills // KILLS_PER_ROUND) + 1):
        while faults.kills.total() < kills * (number - 0.8) / rounds and not all(one.done() for one in killers):
            time.sleep(0.1)
        faults.cause_each_outage()
    for killer in killers:
        killer.result()
    faults.await_writes()
    faults.cause_each_outage()
    faults.await_writes()


def run(site, kills, seed, pool, stopping):
    replies, staff = Counter(), site.run("token", "--staff", "staff@faults.example").stdout.strip()
    loads = [Load(site, slug, staff, seed, replies) for slug in BASES]
    steps = [(loads[0], loads[0].load_file), (loads[0], loads[0].invite)]
    for load in loads:
        own = load.write_one, load.write_batch, load.answer, load.trip_breaker, load.make_rule_and_retract
        steps += [(load, step) for step in own]
    clients = [pool.submit(load.keep_doing, step, stopping) for load, step in steps]
    faults = Faults(site, loads, replies, seed)
    torment(faults, kills, pool, stopping)
    faults.say("the load stops")
    stopping.set()
    site.problems += [f"A client gave up: {client.exception()!r}" for client in clients if client.exception()]
    return faults


def audit(site, faults):
    """Adds to the problems, and gives the number of each action in the ledgers."""
    os.environ.update(site.environment, DJANGO_SETTINGS_MODULE="config.settings")
    django.setup()
    from benchmarks.faults import checks
    from governance.models import Mail
    from graph.models import Base
    from ledger.models import Entry

    # Retries can be minutes away. Brought forward, they are still left for beat to find.
    unsent = Mail.objects.filter(sent_at=None)
    unsent.update(next_try=timezone.now())
    if not wait_for(lambda: not (unsent.exists() or any(map(Load.is_busy, faults.loads))), SETTLE_SECONDS, every=0.5):
        site.problems.append("Background work did not finish")
    faults.say("the checks start")
    if (verify := site.run("verify")).returncode:
        site.problems.append(verify.stderr)
    for load in faults.loads:
        base_id = Base.objects.get(slug=load.slug).pk
        complaints = checks.complaints(base_id, load.acknowledged, site.mail.received)
        site.problems += [f"{load.slug}: {complaint}" for complaint in complaints]
    actions = Counter(Entry.objects.values_list("action", flat=True))
    exercised = "commit", "merge", "answer", "undo", "make_rule", "retract", "trip_breaker", "invite"
    site.problems += [f"The load caused no {action}" for action in exercised if not actions[action]]
    return actions


def report(site, faults, actions, seconds):
    acknowledged = [load.acknowledged for load in faults.loads]
    row = {
        "Database": "PostgreSQL" if site.postgres else "SQLite",
        "Kills: web, worker, beat": ", ".join(str(faults.kills[kind]) for kind in KILL_SHARES),
        "Inside a write": faults.kills_in_a_write.total(),
        "Outages": faults.outages.total(),
        "Requests cut off": faults.replies["cut off"],
        "503s": faults.replies[503],
        "Observations": sum(len(one.observations) for one in acknowledged),
        "Decisions": sum(bool(entry) for one in acknowledged for entry in one.decisions.values()),
        "Merges": actions["merge"],
        "Ledger entries": actions.total(),
        "Mail": site.mail.received.total(),
        "Problems": len(site.problems),
        "Seconds": round(seconds),
    }
    for problem, times in Counter(site.problems).most_common(30):
        print(f"PROBLEM ({times}): {problem}")
    if "fill_disk" not in faults.outages:
        print("SKIPPED: the full disk, since this user may not mount one.")
    for cells in row, ["---"] * len(row), (f"{one:,}" if isinstance(one, int) else one for one in row.values()):
        print("|", " | ".join(cells), "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options, started = parser.parse_args(), time.monotonic()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder, stopping, ended = Path(tempfile.mkdtemp(prefix="ratifact-faults-")), threading.Event(), threading.Event()
    print(f"The logs are in {folder}, and stay there if anything is wrong.", flush=True)
    with running_site(folder, on_postgres=options.database == "postgresql") as site, ThreadPoolExecutor(32) as pool:
        try:
            pool.submit(manage, site, ended)
            faults = run(site, options.kills, options.seed, pool, stopping)
            report(site, faults, audit(site, faults), time.monotonic() - started)
            if site.problems:
                subprocess.run(["cp", "-a", site.disk, folder / "data"])
        finally:
            stopping.set()
            ended.set()
    if site.problems:
        sys.exit(1)
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
