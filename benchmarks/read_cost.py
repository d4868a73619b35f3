"""What reads cost in a large base against a small one: `python -m benchmarks.read_cost --facts 1000000`.

Both bases share one database, and their requests alternate, so that a busy machine slows both alike.
"""

import argparse
import json
import random
import time
from collections import defaultdict
from itertools import accumulate
from statistics import median, quantiles
from urllib.parse import urlencode

from benchmarks.intake import in_batches, timed
from benchmarks.stage import stage

SMALL, FACTS_PER_ENTITY = 10_000, 5
SYLLABLES = [first + second for first in "bcdfghjklmnprstvz" for second in "aeiou"]
TRADES = ["Logistics", "Foods", "Steel", "Holdings", "Textiles"]
SETUP = {
    "predicates": [{"name": "supplier", "value": "entity", "many": True}],
    "sources": [{"key": "erp", "settles": ["*"]}],
}


def word(chance, syllables):
    return "".join(chance.choices(SYLLABLES, k=syllables))


# Words are drawn by Zipf's law, as in prose.
VOCABULARY = [word(random.Random(rank), 3) for rank in range(50_000)]
FREQUENCIES = list(accumulate(1 / rank for rank in range(1, len(VOCABULARY) + 1)))


def name_of(number):
    return f"{word(random.Random(f'name {number}'), 5).title()} {TRADES[number % len(TRADES)]}"


def prose_of(number):
    return random.Random(f"prose {number}").choices(VOCABULARY, cum_weights=FREQUENCIES, k=12)


def observations(count):
    """One an entity, with five facts: a status, two tags, and two suppliers among the hundred entities before it."""
    for number in range(count // FACTS_PER_ENTITY):
        prose, subject = prose_of(number), {"name": name_of(number)}
        suppliers = random.Random(number).sample(range(number - 100, number), 2)
        values = [("status", "open"), ("tag", f"lot {number}"), ("tag", prose[0])]
        values += [("supplier", {"name": name_of(other)}) for other in suppliers]
        text = f"The order is open with {' '.join(prose)}."
        claims = [{"subject": subject, "predicate": predicate, "value": value} for predicate, value in values]
        claims[0]["quote"] = text
        yield {"source": "erp", "ref": str(number), "text": text, "claims": claims}


def fill(scene, count):
    """Gives the base's address, an agent's token and the entities' ids."""
    from governance.search_index import index_next
    from graph.models import Base

    slug, path, agent, _ = scene.new_base()
    scene.call("PUT", path, scene.staff, SETUP)
    base_id, entities, writing, indexing = Base.objects.get(slug=slug).pk, [], 0, 0
    for batch in in_batches(observations(count), 1000 // FACTS_PER_ENTITY):
        started = time.perf_counter()
        receipts = json.loads(scene.call("POST", f"{path}/observations/batch", agent, {"observations": batch}))
        written = time.perf_counter()
        while index_next(base_id):
            pass
        writing, indexing = writing + written - started, indexing + time.perf_counter() - written
        entities += [receipt["claims"][0]["subject_id"] for receipt in receipts["results"]]
    print(f"{count:,} facts: {writing / count * 1e6:.0f} µs each to write, and {indexing / writing:.0%} more to index")
    return path, agent, entities


def reads(number, entity):
    name, prose = name_of(number), prose_of(number)
    searches = {
        "a whole name": name,
        "the start of a name": name[:7],
        "three words of a passage": " ".join(prose[4:7]),
        "a question": f"Is the order of {name.split()[0]} open?",
        "common words": f"open order {name.split()[1]}",
    }
    return {
        **{f"Search for {kind}": "/search?" + urlencode({"q": q, "limit": 10}) for kind, q in searches.items()},
        "An entity": f"/entities/{entity}",
        "Its facts": f"/facts?entity={entity}",
        "Its neighbours, to depth 3": f"/entities/{entity}/neighbours?depth=3",
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--facts", type=int, default=1_000_000)
    parser.add_argument("--reads", type=int, default=200)
    options, chance, seconds = parser.parse_args(), random.Random(0), defaultdict(lambda: ([], []))
    with stage() as scene:
        bases = [fill(scene, SMALL), fill(scene, options.facts)]
        for _ in range(options.reads):
            for side, (path, agent, entities) in enumerate(bases):
                number = chance.randrange(len(entities))
                for kind, address in reads(number, entities[number]).items():
                    seconds[kind][side].append(timed(scene.call, "GET", path + address, agent))
    print(f"| Read | {SMALL:,} facts: median, 95th | {options.facts:,} facts | Ratio at the 95th |")
    print("| --- | --- | --- | --- |")
    for kind, sides in seconds.items():
        slow = [quantiles(side, n=20)[-1] for side in sides]
        cells = (f"{median(side) * 1000:.1f}, {p95 * 1000:.1f} ms |" for side, p95 in zip(sides, slow, strict=True))
        print(f"| {kind} |", *cells, f"{slow[1] / slow[0]:.2f} |")


if __name__ == "__main__":
    main()
