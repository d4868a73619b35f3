"""What a base of any size holds: invented firms with prose, a queue of cards, and one slot with a long history."""

import random
from itertools import accumulate, chain

from benchmarks import pages, workloads

FACTS_PER_ENTITY, FACTS_PER_CARD, FEWEST_CARDS, FACTS_PER_CLAIM_OF_HISTORY = 5, 25, 400, 100
LONG_SLOT = "long history"
SYLLABLES = [first + second for first in "bcdfghjklmnprstvz" for second in "aeiou"]
TRADES = ["Logistics", "Foods", "Steel", "Holdings", "Textiles"]
SETUP = {
    "predicates": [{"name": "supplier", "value": "entity", "many": True}],
    "sources": [{"key": "erp", "settles": ["status", "tag", "supplier"]}],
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


def firms(count):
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


def everything(facts):
    cards = pages.observations(max(facts // FACTS_PER_CARD, FEWEST_CARDS))
    return chain(firms(facts), cards, workloads.history(facts // FACTS_PER_CLAIM_OF_HISTORY, LONG_SLOT))
