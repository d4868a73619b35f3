"""What a write costs as its slot's history grows, for each shape of history: `python -m benchmarks.scale.histories`."""

import json
from argparse import ArgumentParser
from collections import defaultdict
from datetime import timedelta

from benchmarks.intake import in_batches, timed
from benchmarks.scale.table import print_table
from benchmarks.stage import stage
from benchmarks.workloads import SITES, START

WRITES = 25


def hour(number):
    return (START + timedelta(hours=number)).isoformat()


def said(number, source, predicate, value, *, author="", **claim):
    return {
        "source": source,
        "author": author,
        "said_at": hour(number),
        "claims": [{"predicate": predicate, "value": value, **claim}],
    }


def stages(number):
    return f"stage {number // 3 % 7}"


# Each gives the nth observation, and is told whether that is one of the timed writes.
SHAPES = {
    "A record repeats and changes": lambda n, _: said(n, "erp", "status", stages(n)),
    "... and every other write is late": lambda n, _: said(n ^ 1, "erp", "status", stages(n ^ 1)),
    "... and a write is very late": lambda n, late: said(n / 2 + 0.25 if late else n, "erp", "status", stages(n)),
    "... and writes share their time": lambda n, _: said(n // 4, "erp", "status", stages(n // 4)),
    "... each with a valid_to": lambda n, _: said(n, "erp", "status", stages(n), valid_to=hour(n + 1)),
    "... each with a far valid_to": lambda n, _: said(n, "erp", "status", stages(n), valid_to=hour(n + 24)),
    "... on an undeclared predicate": lambda n, _: said(n, "erp", "mood", stages(n)),
    "A third party gives ever new values": lambda n, _: said(n, "mail", "gate", f"G{n}"),
    "A third party repeats itself": lambda n, _: said(n, "mail", "gate", "A1"),
    "A conflict stays open": lambda n, _: said(n, ("mail", "carrier")[n % 2], "gate", f"A{n % 2}"),
    "A third party disputes a record": lambda n, _: said(n, ("erp", "mail")[n % 2], "status", f"stage {n % 2}"),
    "Thirty sources agree": lambda n, _: said(n, SITES[n % 30], "gate", "A1"),
    "Ever new authors agree": lambda n, _: said(n, SITES[n % 30], "gate", "A1", author=f"a{n}@bench.example"),
    "A list of ever new values": lambda n, _: said(n, "erp", "tag", f"lot {n}"),
    "Ever new notes": lambda n, _: said(n, "mail", "note", f"Lot {n} is never shipped on Fridays."),
}


def about(subject, number, observation):
    observation["claims"][0]["subject"] = {"name": subject}
    return observation | {"ref": f"{subject}-{number}"}


def measure(scene, lengths, shapes):
    _, path, agent, _ = scene.new_base()
    results = [(defaultdict(list), defaultdict(list)) for _ in lengths]
    for name in shapes:
        for length in lengths:
            for batch in in_batches(about(f"{name} {length}", n, SHAPES[name](n, False)) for n in range(length)):
                scene.call("POST", f"{path}/observations/batch", agent, {"observations": batch})
        for more in range(WRITES):
            for length, (seconds, _) in zip(lengths, results, strict=True):
                body = json.dumps(about(f"{name} {length}", length + more, SHAPES[name](length + more, True))).encode()
                seconds[name].append(timed(scene.call, "POST", f"{path}/observations", agent, body))
    return results


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--lengths", type=int, nargs="+", default=[1000, 10_000])
    parser.add_argument("--only", default="", help="the shapes whose names hold these words")
    options = parser.parse_args()
    with stage() as scene:
        results = measure(scene, options.lengths, [name for name in SHAPES if options.only in name])
    print_table([f"{length:,} claims" for length in options.lengths], results)
