"""The same clock for every contender. It runs in the peers' environment too, so it needs the standard library alone.

A contender has `write(observation)`, `write_batch(observations)`, `batch_size`, `settle()` and `search(query)`.
"""

import json
import random
import sys
import time
from pathlib import Path
from statistics import median

WARM_UP, SEARCHES, HITS = 50, 100, 10


def triple_of(observation):
    [claim] = observation["claims"]
    value = claim["value"]
    return claim["subject"]["name"], claim["predicate"], value["name"] if isinstance(value, dict) else str(value)


def sentence_of(observation):
    """A peer has no subject apart from the text, so a text that does not name it is given the name."""
    subject, predicate, value = triple_of(observation)
    text = observation.get("text") or f"The {predicate} is {value}."
    return text if subject in text else f"{subject}: {text}"


def embedding_of(text, size):
    """Costs next to nothing. Equal texts get equal vectors, and others are unrelated."""
    vector = [0.0] * size
    for place in random.Random(text).sample(range(size), 4):
        vector[place] = 0.5
    return vector


def _intake(contender, write, items, seconds):
    """Gives the claims written, and their rate until background work is done."""
    started, count = time.perf_counter(), 0
    for item in items:
        write(item)
        count += len(item) if isinstance(item, list) else 1
        if time.perf_counter() - started > seconds:
            break
    contender.settle()
    return count, count / (time.perf_counter() - started)


def _search(contender, observations):
    seconds, answered = [], 0
    for number, observation in enumerate(random.Random(0).choices(observations, k=SEARCHES)):
        subject, predicate, _ = triple_of(observation)
        query = (subject, f"What is the {predicate} of {subject}?", sentence_of(observation))[number % 3]
        started = time.perf_counter()
        answered += bool(contender.search(query))
        seconds.append(time.perf_counter() - started)
    assert answered >= SEARCHES / 4, f"Only {answered} searches found anything."
    return median(seconds)


def race(new_contender, observations, singles, seconds):
    """Each way of writing starts on an empty store, and stops after `seconds`. Search runs on what the batches left."""
    warm = new_contender()
    warm.write(observations[0])
    warm.write_batch(observations[1:WARM_UP])
    warm.settle()
    _search(warm, observations[:WARM_UP])

    contender = new_contender()
    _, single = _intake(contender, contender.write, observations[:singles], seconds)
    contender = new_contender()
    size = contender.batch_size
    batches = (observations[start : start + size] for start in range(0, len(observations), size))
    held, batch = _intake(contender, contender.write_batch, batches, seconds)
    return {"single": single, "batch": batch, "held": held, "search": _search(contender, observations[:held])}


def race_as_peer(new_contender):
    """The terms come in one file, and the result goes into another, since a peer may print."""
    terms, result = map(Path, sys.argv[1:])
    result.write_text(json.dumps(race(new_contender, **json.loads(terms.read_text()))))
