"""Counts the calls that a model would get: `python -m benchmarks.model_cost FILE...`, each as for `end_to_end`.

The endpoint is scripted to answer by the labels, so this measures cost and says nothing of any model's quality.
"""

import json
import os
import sys
from pathlib import Path

from benchmarks.end_to_end import write
from benchmarks.stage import stage
from tests.scripted import judges, scripted_endpoint


def by_labels(path):
    """A pair with no label is taken to be two."""
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    same = {frozenset((row["left"]["name"], row["right"]["name"])) for row in rows if row["same"]}

    def word_for(pair):
        names = (frozenset((one, other)) for one in pair["left"]["names"] for other in pair["right"]["names"])
        return "different" if same.isdisjoint(names) else "same"

    return judges(word_for)


def measure(scene, model, path):
    from governance import tasks
    from governance.models import Pair
    from governance.status import is_busy
    from governance.work import take_turn
    from graph.models import Base

    model.requests.clear()
    model.scripts["batch"] = by_labels(path)
    base_id = Base.objects.get(slug=write(scene, path)[0]).pk
    pairs, on_write = Pair.objects.of(base_id), len(model.requests)
    cards = pairs.filter(asked=True).count()
    while is_busy(base_id):
        tasks.adjudicate()
        tasks.second_look()
        take_turn(base_id)
    batches, second_looks = model.got("batch"), model.got("second_look")
    cells = [path.stem, pairs.count(), on_write, cards, sum(len(one.pairs) for one in batches), len(batches)]
    cells += [f"{100 * len(batches) / pairs.count():.1f}", sum("tools" in one.body for one in second_looks)]
    print("|", *(f"{cell} |" for cell in cells), flush=True)


if __name__ == "__main__":
    columns = ["Set", "Pairs", "Calls by writes", "Left by the scorer", "Sent to the model", "Batch calls"]
    columns += ["Per 100 pairs", "Second looks"]
    print("|", " | ".join(columns), "|\n" + "| --- " * len(columns) + "|")
    with scripted_endpoint() as model:
        os.environ.update(model.environment())
        with stage() as scene:
            for name in sys.argv[1:]:
                measure(scene, model, Path(name))
