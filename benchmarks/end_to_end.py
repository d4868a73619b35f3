"""Writes both sides of labelled pairs as two sources, and scores what the governor makes of them.

`python -m benchmarks.end_to_end FILE...`, each in the format of `ratifact judge`, with `same`.
"""

import json
import sys
from collections import defaultdict
from itertools import product
from pathlib import Path

from benchmarks.governor import catch_up
from benchmarks.stage import stage


def observation(source, ref, side):
    subject = {"name": side["name"], "type": side["type"], "key": ref}
    facts = [(p, v) for p, values in side["facts"].items() for v in ([values] if isinstance(values, str) else values)]
    claims = [{"subject": subject, "predicate": p, "value": v} for p, v in [*facts, ("listed_by", source)]]
    return {"source": source, "ref": ref, "claims": claims}


def write(scene, path):
    """Gives the new base's name, and each label by the refs of its two records."""
    pairs = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    refs = {"left": {}, "right": {}}
    labels = {
        tuple(refs[side].setdefault(json.dumps(pair[side]), str(len(refs[side]))) for side in refs): pair["same"]
        for pair in pairs
    }
    base = slug, address, *_ = scene.new_base()
    predicates = {p for pair in pairs for side in refs for p in pair[side]["facts"]} | {"listed_by"}
    setup = {
        "sources": [{"key": side, "settles": ["*"]} for side in refs],
        "predicates": [{"name": p, "many": True} for p in predicates],
    }
    scene.call("PUT", address, scene.staff, setup)
    token = json.loads(scene.call("POST", f"{address}/tokens", scene.staff, {"agent": "bench", "sources": [*refs]}))[
        "token"
    ]
    records = (observation(side, ref, json.loads(text)) for side in refs for text, ref in refs[side].items())
    catch_up(scene, (slug, address, token, base[3]), records)
    return slug, labels


def measure(scene, path):
    from governance.models import Pair
    from graph.clusters import Clusters
    from graph.models import Mention

    slug, labels = write(scene, path)
    mentions = list(Mention.objects.filter(base__slug=slug).values_list("source__key", "key", "entity_id"))
    clusters = Clusters(entity for *_, entity in mentions)
    head = {(side, ref): clusters.root(entity) for side, ref, entity in mentions}
    members = defaultdict(lambda: {"left": [], "right": []})
    for (side, ref), root in head.items():
        members[root][side].append(ref)
    joins = [pair for sides in members.values() for pair in product(*sides.values())]
    looked = Pair.objects.filter(base__slug=slug)
    met = {frozenset(map(clusters.root, sides)) for sides in looked.values_list("left_id", "right_id")}
    true = [frozenset((head["left", left], head["right", right])) for (left, right), same in labels.items() if same]
    joined, reached = sum(len(heads) == 1 for heads in true), sum(len(heads) == 1 or heads in met for heads in true)
    wrong, unlabelled = (sum(labels.get(pair) is label for pair in joins) for label in (False, None))
    written = {(side, ref): entity for side, ref, entity in mentions}
    on_write = sum(
        labels.get(pair) is False and written["left", pair[0]] == written["right", pair[1]] for pair in joins
    )
    cells = [path.stem, len(head), f"{reached} of {len(true)}", joined, len(joins), wrong, on_write, unlabelled]
    print("|", *(f"{cell} |" for cell in [*cells, looked.count(), looked.filter(asked=True).count()]))


if __name__ == "__main__":
    columns = ["Set", "Records", "True pairs joined or looked at", "Joined", "All joins", "Wrong"]
    columns += ["Of those, by exact name on write", "Unlabelled", "Pairs", "Cards"]
    print("|", " | ".join(columns), "|\n" + "| --- " * len(columns) + "|")
    with stage() as scene:
        for name in sys.argv[1:]:
            measure(scene, Path(name))
