"""How fast the governor settles pairs, as ratios from one run: `python -m benchmarks.governor`."""

import argparse
import random
import time

from benchmarks.commands import load
from benchmarks.intake import in_batches
from benchmarks.stage import stage
from benchmarks.workloads import messages

SYLLABLES = [start + vowel + end for start in "bdfgklmnprstvz" for vowel in "aeiou" for end in ("", "l", "n", "r")]
LOOKALIKES = 3000
TRADES = ["Logistics", "Textiles", "Marine", "Optics", "Foods", "Freight", "Mills", "Systems", "Labs", "Works"]


def record(source, ref, name, kind="company", **facts):
    subject = {"name": name, "type": kind, "key": ref}
    claims = [{"subject": subject, "predicate": predicate, "value": value} for predicate, value in facts.items()]
    return {"source": source, "ref": ref, "claims": claims}


def companies(count):
    chance = random.Random(0)
    for _ in range(count):
        name = f"{''.join(chance.choices(SYLLABLES, k=3)).title()} {chance.choice(TRADES)}"
        yield name, {"status": chance.choice(["active", "dormant"]), "tag": f"+1 555 {chance.randrange(10**7):07}"}


def duplicates(originals):
    """A third each: with a legal form, with a typo, and another firm with a like name."""
    for number, (name, facts) in enumerate(originals):
        if number % 3 == 2:
            facts = facts | {"tag": f"+1 556 {number:07}"}
        yield record("carrier", str(number), f"{name} Ltd" if number % 3 == 0 else name[:3] + name[4:], **facts)


def catch_up(scene, base, observations):
    """Writes them, then does the worker's part. Gives the seconds of that part, and the pairs that it looked at."""
    from governance.models import Pair
    from governance.work import Left, take_turn
    from graph.models import Base

    slug, path, agent, _ = base
    scene.web.close()
    for batch in in_batches(observations):
        scene.call("POST", f"{path}/observations/batch", agent, {"observations": batch})
    pairs = Pair.objects.of(base_id := Base.objects.get(slug=slug).pk)
    before, started = pairs.count(), time.perf_counter()
    while take_turn(base_id) is not Left.NOTHING:
        pass
    return time.perf_counter() - started, pairs.count() - before


def measure_pairs(scene, sizes, claim):
    """A pair's time includes indexing the record that brings it. The bases take turns, so that noise hits all alike."""
    bases, indexing, rounds = {}, {}, {}
    for size in sizes:
        bases[size], firms = scene.new_base(), list(companies(size))
        records = (record("erp", str(number), name, **facts) for number, (name, facts) in enumerate(firms))
        indexing[size] = catch_up(scene, bases[size], records)[0]
        rounds[size] = in_batches(duplicates(random.Random(1).sample(firms, LOOKALIKES)), 500)
    turns = [
        {size: catch_up(scene, bases[size], next(rounds[size])) for size in sizes} for _ in range(LOOKALIKES // 500)
    ]
    print("| Entities | Indexing one | Pairs | One pair | One incoming lookalike |\n| --- | --- | --- | --- | --- |")
    for size in sizes:
        seconds, pairs = map(sum, zip(*(turn[size] for turn in turns), strict=True))
        costs = (f"{cost / claim:.1f} |" for cost in (seconds / pairs, seconds / LOOKALIKES))
        print(f"| {size:,} | {indexing[size] / size / claim:.1f} | {pairs:,} |", *costs, flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="*", default=[10_000, 100_000])
    parser.add_argument("--namesakes", type=int, nargs="*", default=[1_000, 10_000])
    options = parser.parse_args()
    with stage() as scene:
        claim = load(scene, scene.new_base()[0], messages(20_000, "order")).seconds / 20_000
        print(f"`load` takes in {1 / claim:,.0f} claims a second. Costs are in claims loaded.\n")
        measure_pairs(scene, options.sizes, claim)
        print("\n| People of one name | Pairs | Work for each |\n| --- | --- | --- |")
        for size in options.namesakes:
            people = (record("erp", str(n), "Wei Zhang", "person", tag=f"+1 555 {n // 2:07}") for n in range(size))
            seconds, pairs = catch_up(scene, scene.new_base(), people)
            print(f"| {size:,} | {pairs:,} | {seconds / size / claim:.1f} |", flush=True)


if __name__ == "__main__":
    main()
