"""How often search puts the right entity among the first five: `python -m benchmarks.search_quality FILE`.

FILE holds one document a line, with `ref`, `text` and `facts` as in Re-DocRED. All go into one base. The documents
on odd lines are for tuning, and those on even lines are held out. docs/search.md says how the queries are drawn.
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from math import ceil
from pathlib import Path
from urllib.parse import urlencode

from benchmarks.stage import stage

FIRST, QUOTED_WORDS = 5, 4
BY_NAME, BY_QUOTE = "part of a name", "words of a quote"


def observation(document):
    def claim(fact):
        literal = fact["object_type"] in ("time", "number")
        return {
            "subject": {"name": fact["subject"], "type": fact["subject_type"]},
            "predicate": fact["predicate"] + (" (text)" if literal else ""),
            "value": fact["object"] if literal else {"name": fact["object"], "type": fact["object_type"]},
            "quote": fact["quote"],
        }

    claims = [claim(fact) for fact in document["facts"]]
    return {"source": "erp", "ref": document["ref"], "text": document["text"], "claims": claims}


def words_in(text):
    return [word for word in text.split() if any(map(str.isalnum, word))]


def run_of(text, length, chance):
    """With no length, half of the words."""
    words = words_in(text)
    length = min(length or ceil(len(words) / 2), len(words))
    start = chance.randrange(len(words) - length + 1)
    return " ".join(words[start : start + length])


def queries(document, subject_ids):
    """Yields a kind, a query and the entity that it was drawn from."""
    chance, facts = random.Random(document["ref"]), list(zip(document["facts"], subject_ids, strict=True))
    for name, entity in dict.fromkeys((fact["subject"], entity) for fact, entity in facts):
        part = run_of(name, 0, chance) if " " in name else name[: max(3, ceil(len(name) * 2 / 3))]
        yield BY_NAME, part, entity
    for fact, entity in facts:
        if fact["quote"]:
            yield BY_QUOTE, run_of(fact["quote"], QUOTED_WORDS, chance), entity


def rivals(documents, subjects, heads):
    """Gives, for a query, how many facts of each subject quote its words in a row."""
    quotes = [
        (" ".join(words_in(fact["quote"])), entity)
        for document, subject_ids in zip(documents, subjects, strict=True)
        for fact, entity in zip(document["facts"], subject_ids, strict=True)
        if fact["quote"]
    ]
    return lambda query: Counter(heads[entity]["id"] for quote, entity in quotes if f" {query} " in f" {quote} ")


def load(scene, documents):
    from governance import work
    from graph.models import Base

    slug, path, agent, editor = scene.new_base()
    observations = [observation(document) for document in documents]
    kinds = {
        c["predicate"]: "text" if isinstance(c["value"], str) else "entity" for o in observations for c in o["claims"]
    }
    predicates = [{"name": name, "value": kind, "many": True} for name, kind in kinds.items()]
    scene.call("PUT", path, scene.staff, {"predicates": predicates, "sources": [{"key": "erp", "settles": ["*"]}]})
    receipts = json.loads(scene.call("POST", f"{path}/observations/batch", agent, {"observations": observations}))
    while work.take_turn(Base.objects.get(slug=slug).pk) is not work.Left.NOTHING:
        pass
    scene.web.close()
    return path, editor, [[claim["subject_id"] for claim in receipt["claims"]] for receipt in receipts["results"]]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--half", choices=["tuning", "held-out"], default="held-out")
    parser.add_argument("--misses", action="store_true", help="print each query that failed")
    options = parser.parse_args()
    documents = [json.loads(line) for line in options.file.read_text("utf-8").splitlines()]
    with stage() as scene:
        path, editor, subjects = load(scene, documents)

        def get(address):
            return json.loads(scene.call("GET", path + address, editor))

        heads = {entity: get(f"/entities/{entity}") for entity in set().union(*subjects)}
        found, quoted_by = defaultdict(list), rivals(documents, subjects, heads)
        for document, subject_ids in list(zip(documents, subjects, strict=True))[options.half == "held-out" :: 2]:
            for kind, query, entity in queries(document, subject_ids):
                hits = [hit["entity"] for hit in get("/search?" + urlencode({"q": query, "limit": FIRST}))["items"]]
                found[kind].append(heads[entity] in hits)
                if kind == BY_QUOTE:
                    right = quoted_by(query)
                    best = heads[entity]["id"] in dict(right.most_common(FIRST))
                    found[f"{kind}, by an oracle that lists the five subjects that quote them most"].append(best)
                    found[f"{kind}, any subject of those words being right"].append(any(h["id"] in right for h in hits))
                    kind += f", which {'more than' if len(right) > FIRST else 'at most'} five subjects share"
                    found[kind].append(heads[entity] in hits)
                if options.misses and heads[entity] not in hits:
                    print(f"{kind}: {query!r} wants {heads[entity]['name']!r}, got {[hit['name'] for hit in hits]}")
    print("| Asked by | Queries | Among the first five |\n| --- | --- | --- |")
    for kind, results in sorted(found.items()):
        print(f"| {kind} | {len(results):,} | {sum(results) / len(results):.1%} |")


if __name__ == "__main__":
    main()
