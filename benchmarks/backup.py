"""What `ratifact backup` and `restore` cost, as shares of the time of loading the same claims.

Run it with `python -m benchmarks.backup`.
"""

import argparse
import tempfile
from contextlib import contextmanager
from pathlib import Path

from benchmarks.commands import file_of, run
from benchmarks.workloads import SETUP, records
from tests.installation import Installation, own_database

SET_UP = f"""
from governance.inputs import SetupIn
from governance.setup.configuring import configure, ensure_base
from graph.access import Caller
from ledger.models import Actor
actor = Actor("machine", "benchmark")
configure(Caller(ensure_base("orders", actor), actor, "admin"), SetupIn(**{SETUP!r}))
"""


@contextmanager
def new_installation():
    with tempfile.TemporaryDirectory() as folder, own_database() as url:
        yield Installation(Path(folder), url)


def measured(installation, *words):
    return run(*words, environment=installation.environment)[:3]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="*", default=[100_000, 1_000_000])
    print("| Facts | File | Command | Seconds | Share of `load` | CPU seconds | Share of `load` | Peak memory |")
    print("| --- | --- | --- | --- | --- | --- | --- | --- |")
    for count in parser.parse_args().sizes:
        with new_installation() as source, new_installation() as target:
            claims, file = file_of(source.folder, records(count, "order")), source.folder / "backup.zip"
            measured(source, "verify")  # It makes the tables.
            measured(source, "shell", "-c", SET_UP)
            load = measured(source, "load", "orders", claims)
            costs = {"backup": measured(source, "backup", file), "restore": measured(target, "restore", file)}
            for name, (seconds, cpu, peak) in costs.items():
                times = f"{seconds:.1f} | {seconds / load[0]:.2f} | {cpu:.1f} | {cpu / load[1]:.2f}"
                size = file.stat().st_size / 2**20
                print(f"| {count:,} | {size:.1f} MB | {name} | {times} | {peak:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
