"""Retracting an import, and undoing that, against loading it: `python -m benchmarks.retraction`."""

import argparse
import json

from benchmarks import workloads
from benchmarks.commands import load
from benchmarks.governor import catch_up
from benchmarks.intake import timed
from benchmarks.stage import stage


def measure(scene, workload, count):
    base = slug, path, _, editor = scene.new_base()
    loading = load(scene, slug, workload(count, "order")).seconds
    catch_up(scene, base, [])
    [imported] = json.loads(scene.call("GET", f"{path}/imports", editor))["items"]
    replies = []

    def decide(address, body):
        replies.append(json.loads(scene.call("POST", path + address, editor, body)))
        catch_up(scene, base, [])

    preview = timed(decide, "/retractions", {"import": imported["id"], "preview": True})
    retracting = timed(decide, "/retractions", {"import": imported["id"]})
    assert json.loads(scene.call("GET", f"{path}/facts?limit=1", editor))["items"] == []
    undoing = timed(decide, f"/ledger/{replies[-1]['entry']}/undo", {})
    ratios = (f"{seconds / loading:.2f} |" for seconds in (preview, retracting, undoing))
    print(f"| {workload.__name__} | {count:,} |", *ratios, flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=100_000)
    print("| Workload | Claims | Preview | Retracting | Undoing |\n" + "| --- " * 5 + "|")
    with stage() as scene:
        for workload in (workloads.records, workloads.messages, workloads.reports):
            measure(scene, workload, parser.parse_args().claims)
