"""Several bases get more duplicates and texts than their budgets cover, while every worker races for them."""

import json
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from benchmarks.governor import companies, duplicates, record
from benchmarks.intake import in_batches
from benchmarks.machines.cluster import Base
from benchmarks.workloads import SETUP
from tests.scripted import extracts, judges

BUDGETS = {"daily_model_calls": 6, "daily_second_look_calls": 2, "daily_extraction_calls": 7}
BASES, FIRMS, HARD_PAIRS, TEXTS = ["east", "south", "west"], 600, 90, 12


def _slowly(script):
    """A call must last long enough for another worker to reach for the same rows."""
    return lambda request: (time.sleep(0.2), script(request))[1]


def _fill(base):
    firms = list(companies(FIRMS))
    originals = [record("erp", str(n), name, **facts) for n, (name, facts) in enumerate(firms)]
    # Each record names its base, so that the endpoint can tell whose budget a call belongs to.
    mark = {"gate": f"of-{base.slug}"}
    for one in (observations := [*originals, *duplicates(firms)]):
        one["claims"].append(one["claims"][0] | {"predicate": "gate", "value": mark["gate"]})
    with ThreadPoolExecutor(2) as writers:
        list(writers.map(base.write, in_batches(observations, 50)))
    # Names in two scripts, which only a model can judge.
    for n, (name, _) in enumerate(list(companies(FIRMS + HARD_PAIRS))[FIRMS:]):
        names = name, chr(0x5C71 + 7 * n) + chr(0x6C34 + 11 * n)
        written = base.write(record("erp", f"hard-{one}", one, **mark) for one in names)
        left, right = (receipt["claims"][0]["subject_id"] for receipt in written)
        base.post("/pairs", {"left": left, "right": right})
    base.write({"source": "mail", "ref": str(n), "text": f"Note {n} of-{base.slug}."} for n in range(TEXTS))
    base.settle()


def race(cluster):
    """Yields each claim that it checks, with whether it holds."""
    model = cluster.model
    model.scripts["batch"] = _slowly(judges(lambda pair: ("same", "different", "unsure")[len(str(pair)) % 3]))
    model.scripts["second_look"], model.scripts["extraction"] = _slowly(judges("different")), _slowly(extracts())
    with ThreadPoolExecutor(len(BASES)) as bases:
        list(bases.map(_fill, [Base(cluster, slug, SETUP | BUDGETS) for slug in BASES]))
    yield from _decided_once(cluster)
    for slug in BASES:
        calls = Counter(request.kind for request in model.requests if _base_of(request) == slug)
        made = [calls["batch"] + calls["second_look"], calls["second_look"], calls["extraction"]]
        allowed = list(BUDGETS.values())
        within = all(count <= budget for count, budget in zip(made, allowed, strict=True))
        spent = (made[0], made[2]) == (allowed[0], allowed[2])
        yield f"{slug} spent its budgets and no more: {made} calls of {allowed} reached the endpoint", within and spent
    strays = [request for request in model.requests if request.kind != "exam" and not _base_of(request)]
    yield f"Calls that belong to no base: {len(strays)}", not strays


def _base_of(request):
    found = re.search(r"of-(\w+)", json.dumps(request.data))
    return found and found[1]


def _decided_once(cluster):
    decided = cluster.database.execute("SELECT payload FROM ledger_entry WHERE action IN ('merge', 'keep')")
    entries = [json.loads(payload) for (payload,) in decided]
    times, by_model = (
        Counter((entry["left_id"], entry["right_id"]) for entry in entries),
        sum(e["by"] == "scripted" for e in entries),
    )
    twice = sum(count > 1 for count in times.values())
    yield (
        f"Of {len(times):,} pairs decided, {by_model} by the model, {twice} were decided twice",
        by_model and not twice,
    )
    asked = Counter(
        (_base_of(request), json.dumps([pair["left"], pair["right"]]))
        for request in cluster.model.got("batch")
        for pair in request.pairs
    )
    twice = sum(count > 1 for count in asked.values())
    yield f"Of {len(asked)} pairs put to the model, {twice} were put twice", asked and not twice
