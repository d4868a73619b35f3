"""Ratifact beside Graphiti and Mem0, on the same claims in one run: `python -m benchmarks.peers`."""

import argparse
import json
import os
import subprocess
import tempfile
import venv
from pathlib import Path

from benchmarks.peers.race import race
from benchmarks.peers.with_ratifact import Ratifact
from benchmarks.stage import ROOT, stage
from benchmarks.workloads import WORKLOADS

PEERS = {"Mem0": "benchmarks.peers.with_mem0", "Graphiti": "benchmarks.peers.with_graphiti"}
# The key only lets their default clients be made. Stubs replace them before any call.
OFFLINE = {"MEM0_TELEMETRY": "false", "GRAPHITI_TELEMETRY_ENABLED": "false", "OPENAI_API_KEY": "unused"}


def install_peers(folder):
    python = folder / "bin" / "python"
    if not python.exists():
        venv.create(folder, with_pip=True)
    requirements = Path(__file__).with_name("requirements.txt")
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--requirement", requirements], check=True)
    return python


def race_peer(python, module, terms):
    with tempfile.TemporaryDirectory() as folder:
        given, result = Path(folder, "terms.json"), Path(folder, "result.json")
        given.write_text(json.dumps(terms))
        environment = os.environ | OFFLINE | {"TMPDIR": folder, "MEM0_DIR": folder}
        run = subprocess.run([python, "-m", module, given, result], cwd=ROOT, env=environment, capture_output=True)
        assert run.returncode == 0, run.stderr.decode()[-3000:]
        return json.loads(result.read_text())


def show(workload, name, result, ours):
    def rate(way):
        return f"{result[way]:,.0f}/s" + ("" if result is ours else f" ({ours[way] / result[way]:.1f}×)")

    search = f"{result['search'] * 1000:.1f} ms" + (
        "" if result is ours else f" ({result['search'] / ours['search']:.1f}×)"
    )
    print(f"| {workload} | {name} | {rate('batch')} | {rate('single')} | {search} | {result['held']:,} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=10_000)
    parser.add_argument("--singles", type=int, default=2000)
    parser.add_argument("--seconds", type=int, default=30, help="after this long, a contender stops writing")
    parser.add_argument("--only", nargs="*", choices=WORKLOADS, default=["messages", "companies"])
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    parser.add_argument("--environment", type=Path, default=ROOT / "build" / "peers", help="where the peers go")
    options = parser.parse_args()
    python = options.peers and install_peers(options.environment.absolute())
    print("| Workload | System | Batch | Single | Search | Claims searched |\n" + "| --- " * 6 + "|")
    with stage(worker=True) as scene:
        for workload in options.only:
            observations = list(WORKLOADS[workload](options.claims, "PO"))
            terms = {"observations": observations, "singles": options.singles, "seconds": options.seconds}
            ours = race(lambda: Ratifact(scene), **terms)
            show(workload, "Ratifact", ours, ours)
            for name in options.peers:
                show(workload, name, race_peer(python, PEERS[name], terms), ours)


if __name__ == "__main__":
    main()
