"""Scores extraction with the model that is set: `python -m benchmarks.extraction FILE [--limit N]`.

Each line of the file has a `text`, and `facts` with a `subject`, `predicate`, `object` and perhaps `object_type`.
"""

import json
import os
import time
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from benchmarks.stage import stage

# After so many failures in a row, the rest counts as unread.
TRIES = 3
# Labels give these as the text writes them, often as a bare year.
LITERALS = ("time", "number")


def write(scene, documents, labels):
    """To a system of record, so that only the checks on its words keep a claim from committing."""
    slug, address, *_ = scene.new_base()
    literal = {fact["predicate"] for fact in labels if fact.get("object_type") in LITERALS}
    names = sorted({fact["predicate"] for fact in labels})
    predicates = [{"name": name, "value": "text" if name in literal else "entity", "many": True} for name in names]
    setup = {"sources": [{"key": "documents", "settles": ["*"]}], "predicates": predicates}
    scene.call("PUT", address, scene.staff, setup | {"daily_extraction_calls": 10**6})
    grant = {"agent": "bench", "sources": ["documents"]}
    token = json.loads(scene.call("POST", f"{address}/tokens", scene.staff, grant))["token"]
    for number, document in enumerate(documents):
        scene.call(
            "POST", f"{address}/observations", token, {"source": "documents", "ref": number, "text": document["text"]}
        )
    return slug


def read_all(base_id):
    """Gives, for each claim that the model offered, whether its quote is in the text."""
    from governance.endpoint.attempts import standing_of
    from governance.extraction import turns
    from governance.extraction.queue import queued
    from governance.language.letters import flatten
    from governance.language.quotes import Finder

    ask_claims, quoted = turns.ask_claims, []

    def noting(client, setup, observation, part):
        found, finder = ask_claims(client, setup, observation, part), Finder(part, flatten(part))
        quoted.extend(bool(one and any(finder.loosely(one.quote))) for one in found)
        return found

    with patch.object(turns, "ask_claims", noting):
        while True:
            standing = standing_of(base_id)
            if not turns.extract(standing):
                if not queued(base_id).exists() or (standing.outage and standing.outage.failures >= TRIES):
                    return quoted
                time.sleep(1)


def share(part, whole):
    return f"{part} of {whole}" + (f" ({part / whole:.0%})" if whole else "")


def measure(scene, path, limit=None):
    from governance.status import model_status
    from graph.models import Base, Claim
    from graph.text import fold, fold_identifier

    def key(number, subject, predicate, value):
        return int(number), fold(subject), fold_identifier(predicate), fold(value)

    every = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
    documents = every[:limit]
    base_id = Base.objects.get(slug=write(scene, documents, [fact for one in every for fact in one["facts"]])).pk
    quoted, status = read_all(base_id), model_status(base_id)
    right = {key(n, f["subject"], f["predicate"], f["object"]) for n, one in enumerate(documents) for f in one["facts"]}
    claims = Claim.objects.of(base_id)
    print(f"{status['name']} on {path.name}. Passed the exam: {status['passed_exam']}")
    print("Documents read:", share(len(documents) - status["unread"], len(documents)))
    print("Quotes found in the text:", share(sum(quoted), len(quoted)))
    for name, among in ("Stored", claims), ("Committed", claims.filter(status=Claim.Status.COMMITTED)):
        found = {
            key(*row) for row in among.values_list("observation__ref", "subject__name", "predicate__name", "value")
        }
        hits = len(found & right)
        print(f"{name} claims: precision {share(hits, len(found))}, recall {share(hits, len(right))}")
    outcomes = Counter(f"{claim.status}, {claim.rule or claim.reason}" for claim in claims)
    print("The gate:", "; ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common()) or "met no claim")
    print(f"Calls: {status['calls']['extraction']['spent']}.", end=" ")
    print(f"Tokens: {status['input_tokens']:,} in, {status['output_tokens']:,} out.", status["problem"] or "")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--limit", type=int, help="read only so many documents")
    options = parser.parse_args()
    if not os.environ.get("RATIFACT_MODEL"):
        parser.error("No model is set. Name one in RATIFACT_MODEL, and its endpoint in OPENAI_BASE_URL.")
    with stage() as scene:
        measure(scene, options.file, options.limit)
