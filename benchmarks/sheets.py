"""How fast `ratifact load` takes CSV, as a share of its rate on the same claims in JSON Lines.

Run it with `python -m benchmarks.sheets`.
"""

import argparse
import csv
import json

from benchmarks.commands import run
from benchmarks.stage import stage
from benchmarks.workloads import WORKLOADS

FIELDS = ["source", "ref", "said_at", "author", "audience", "text"]
FIELDS += ["subject", "subject_type", "predicate", "value", "quote"]


def flat(observation):
    claim = observation.pop("claims")[0]
    return observation | claim | {"subject": claim["subject"]["name"], "subject_type": claim["subject"]["type"]}


def claims_a_row(name):
    def rows(count):
        for claim in map(flat, WORKLOADS[name](count, name)):
            yield claim | {"audience": ";".join(claim.get("audience", ()))}, [claim]

    return FIELDS, rows


def entities(count):
    for number in range(count // 4):
        shared = {"source": "erp", "subject": f"order-{number}"}
        values = {"status": "open", "budget": number * 7, "due": f"2026-10-{number % 28 + 1:02}", "gate": "A1"}
        claims = [shared | {"ref": f"{number}-{p}", "predicate": p, "value": value} for p, value in values.items()]
        yield shared | values, claims


# Each gives its columns, and then each row of the sheet with its flat claims.
SHEETS = {name: claims_a_row(name) for name in ("records", "messages", "reports")}
SHEETS["entities"] = ["source", "subject", "status", "budget", "due", "gate"], entities


def write_files(folder, name, count):
    columns, rows = SHEETS[name]
    paths = folder / "claims.jsonl", folder / "claims.csv"
    with paths[0].open("w", encoding="utf-8") as lines, paths[1].open("w", encoding="utf-8", newline="") as table:
        writer = csv.DictWriter(table, columns)
        writer.writeheader()
        for row, claims in rows(count):
            writer.writerow(row)
            lines.writelines(json.dumps(claim, ensure_ascii=False) + "\n" for claim in claims)
    return paths


def load(scene, path):
    """Gives its CPU seconds, its peak megabytes and where its claims stand."""
    cost = run("load", scene.new_base()[0], path)
    return cost.cpu_seconds, cost.megabytes, [line for line in cost.output.splitlines() if line.startswith("Claims")]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="*", default=[20_000, 200_000])
    parser.add_argument("--only", nargs="*", choices=SHEETS, default=list(SHEETS))
    options = parser.parse_args()
    print("| Workload | Claims | JSON Lines, a CPU second | CSV, share of that rate | Peak memory of each |")
    print("| --- | --- | --- | --- | --- |")
    with stage() as scene:
        for name in options.only:
            for count in options.sizes:
                lines, table = (load(scene, path) for path in write_files(scene.home, name, count))
                assert lines[2] == table[2], (lines, table)
                rates = f"{count / lines[0]:,.0f} | {lines[0] / table[0]:.2f}"
                print(f"| {name} | {count:,} | {rates} | {lines[1]:.0f} MB, {table[1]:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
