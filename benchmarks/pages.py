"""What each page and click of Review costs with a short queue and a long one: `python -m benchmarks.pages`.

Both bases are in one database, and their requests take turns. It fails if a ratio of medians is over 2, or if the
number of queries differs.
"""

import re
import sys
import time
from argparse import ArgumentParser
from collections import defaultdict
from contextlib import contextmanager
from statistics import median
from urllib.parse import urljoin

from benchmarks.intake import in_batches
from benchmarks.stage import stage
from benchmarks.workloads import OWNER

AT_MOST, ROUNDS, IN_BULK = 2, 9, 5
PAGES = [
    "",
    "waiting/",
    "waiting/?kind=claim",
    "waiting/?kind=duplicate",
    "waiting/?kind=rule",
    "waiting/?predicate=tag",
    "waiting/?name=order-00001",
    "waiting/?after={late}",
    "agent/",
    "agent/?status=overridden",
    "agent/?action=keep",
    "automatic/",
    "automatic/rules/",
    "automatic/rules/new/",
    "automatic/my-word/",
    "ledger/",
    "ledger/?by=person",
    "ledger/?by=machine&show=all",
    "facts/",
    "entities/{entity}/",
    "cards/{card}/",
    "overview/",
]


def observations(cards):
    """Of 20 cards, 7 are conflicts, 12 are claims and 1 will be a pair of namesakes. Three facts commit beside them."""
    for number in range(cards):
        name = f"order-{number:06}"
        if number % 20 == 0:
            said = [("erp", "status", "open", "a"), ("erp", "status", "open", "b")]
        elif number % 20 < 8:
            said = [("mail", "gate", "A1", ""), ("carrier", "gate", "B2", "")]
        else:
            said = [("mail", "tag", "urgent", "")]
        if number % 20 == 1:
            said.append(("talk", "budget", 500, ""))
        for part, (source, predicate, value, key) in enumerate(said):
            text = f"The {predicate} of {name} is {value}."
            claim = {"subject": {"name": name, "key": key and name + key}, "predicate": predicate, "value": value}
            author = {"author": OWNER} if source == "talk" else {}
            yield {
                "source": source,
                "ref": f"{name}-{part}",
                "text": text,
                "claims": [claim | {"quote": text}],
                **author,
            }


class Desk:
    """One base, with its editor signed in. Requests go through Django's test client, so that queries can be counted."""

    def __init__(self, slug):
        from django.test import Client

        from graph.access import enter
        from graph.models import User

        self.caller = enter(slug, user=User.objects.get(email=OWNER))
        self.client, self.root = Client(SERVER_NAME="127.0.0.1"), f"/review/{slug}/"
        self.client.force_login(self.caller.user)
        self.seconds, self.queries = defaultdict(list), defaultdict(list)
        self.ask_about_namesakes()

    def ask_about_namesakes(self):
        """Opens their cards directly: the governor's search for them is not what is measured."""
        from governance.change import changing
        from governance.governor import queue
        from governance.models import AgentDecision
        from graph.models import Mention

        keyed = Mention.objects.of(self.caller.setup.id).exclude(key="").order_by("key")
        sides = list(keyed.values_list("entity_id", flat=True))
        with changing(self.caller) as change:
            pairs = [queue.pair_of(change, *two) for two in zip(sides[::2], sides[1::2], strict=True)]
            desk = queue.Desk(change, pairs)
            for pair in pairs:
                look = {"action": "unsure", "status": "proposed", "confidence": 0.5, "wording": "Namesakes."}
                pair.decision_id = change.new(AgentDecision, pair_id=pair.id, at=change.now, **look).id
                desk.ask(pair, "confidence")
            desk.save()

    def cards(self, kind=""):
        from governance.attention.today import open_cards

        return open_cards(self.caller, kind=kind)

    @contextmanager
    def timing(self, name):
        from django.db import connection

        queries, start = [], time.perf_counter()
        with connection.execute_wrapper(lambda execute, *query: queries.append(query) or execute(*query)):
            yield
        self.seconds[name].append(time.perf_counter() - start)
        self.queries[name].append(len(queries))

    def send(self, name, path, form=None):
        address = urljoin(self.root, path)
        with self.timing(name):
            if form is None:
                response = self.client.get(address)
            else:
                response = self.client.post(address, form, headers={"HX-Request": "true"})
        assert response.status_code == 200, (path, response.status_code)
        return response.text

    def play_a_round(self):
        claims = self.cards("claim")
        card, late = claims.first(), claims[claims.count() - 100]
        for page in PAGES:
            self.send(f"/{page}", page.format(card=card.id, entity=card.subject_id, late=f"{late.rank}.{late.id}"))
        for kind, option in (("claim", "accept"), ("conflict", "none"), ("duplicate", "merge")):
            card = self.cards(kind).first()
            answered = self.send(f"Answer a {kind}", f"cards/{card.id}/answer/", {"option": option})
            self.send("Today, after an answer", f"today/changes/?closed={card.id}")
            self.send(f"Undo that {kind}", f"cards/{card.id}/undo/{values(answered, 'undo')[0]}/", {})
        ticked = [card.id for card in claims[:IN_BULK]]
        answered = self.send("Answer in bulk", "waiting/answer/", {"cards": ticked, "option": "accept"})
        self.send("Undo the bulk", "waiting/undo/", {name: values(answered, name) for name in ("cards", "entries")})
        page = self.client.get(self.root + "automatic/my-word/").text
        row, seen = f"ledger/{values(page, 'undo')[0]}/act/?checking=yes", {"seen": values(page, "seen")[0]}
        checked = self.send("Spot check", row, seen | {"action": "right"})
        self.send("Undo the check", row, seen | {"undo": values(checked, "undo")[0]})


def desk_with(scene, cards):
    slug, path, agent, _ = scene.new_base()
    for batch in in_batches(observations(cards)):
        scene.call("POST", f"{path}/observations/batch", agent, {"observations": batch})
    return Desk(slug)


def values(page, name):
    return re.findall(rf'name="{name}" value="(\d+)"', page)


def gather_statistics():
    """Autovacuum does this soon after a load. Until then PostgreSQL may sort a whole table to find its newest rows."""
    from django.db import connection

    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")


def compare(few, many):
    """Prints a table, and says whether every row passed."""
    print("| Page or click | Short queue, ms | Long queue, ms | Ratio | Queries |\n| --- | --- | --- | --- | --- |")
    passed = True
    for name in few.seconds:
        short, long = (1000 * median(desk.seconds[name]) for desk in (few, many))
        queries = sorted({desk.queries[name][-1] for desk in (few, many)})
        print(f"| {name} | {short:.0f} | {long:.0f} | {long / short:.2f} | {' and '.join(map(str, queries))} |")
        passed &= long / short <= AT_MOST and len(queries) == 1
    return passed


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--few", type=int, default=1_000, help="open cards in the short queue, 1,000 or more")
    parser.add_argument("--many", type=int, default=100_000, help="open cards in the long queue")
    given = parser.parse_args()
    with stage() as scene:
        desks = [desk_with(scene, cards) for cards in (given.few, given.many)]
        gather_statistics()
        print("Open cards:", *(desk.cards().count() for desk in desks))
        for _ in range(ROUNDS):
            for desk in desks:
                desk.play_a_round()
        sys.exit(not compare(*desks))
