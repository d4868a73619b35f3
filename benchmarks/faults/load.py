"""One base's agents and people. Each step does a little, and gives the seconds to wait before the next."""

import json
import random
from itertools import count

from benchmarks.faults.client import PATIENCE_SECONDS, Acknowledged, Client
from benchmarks.faults.site import ends_plainly, wait_for

PREDICATES = [
    {"name": "status", "value": "text", "many": False},
    {"name": "city", "value": "text", "many": False},
    {"name": "tag", "value": "text", "many": True},
    {"name": "tax_id", "value": "text", "many": False, "identifies": True},
]
SOURCES = [{"key": "erp", "settles": ["*"]}, {"key": "crm", "settles": ["*"]}, {"key": "mail"}, {"key": "chat"}]
VALUES = {"status": ["open", "shipped", "paid"], "city": ["Graz", "Lyon", "Porto"], "tag": ["urgent", "bulky", "cold"]}
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


class Load:
    def __init__(self, site, slug, staff_token, seed, replies):
        self.site, self.slug, self.seed = site, slug, seed
        self.acknowledged, self.trips, self._decided = Acknowledged(), 0, count()
        staff = Client(site, slug, staff_token, replies)
        members = [{"email": f"{role}@{slug}.example", "role": role} for role in ("editor", "admin")]
        # So many that none meets the limit on invitations.
        self.viewers = [f"viewer-{number}@{slug}.example" for number in range(40)]
        members += [{"email": email, "role": "viewer"} for email in self.viewers]
        staff.send("PUT", "", {"members": members, "predicates": PREDICATES, "sources": SOURCES})
        grants = [{"agent": "scribe", "sources": [source["key"] for source in SOURCES]}]
        grants += [{"person": member["email"]} for member in members[:2]]
        self.agent, self.editor, self.admin = (
            Client(site, slug, staff.send("POST", "/tokens", grant)["token"], replies) for grant in grants
        )

    def keep_doing(self, step, stopping):
        chance = random.Random(f"{self.seed} {self.slug} {step.__name__}")
        while not stopping.wait(step(chance)):
            pass

    def write_one(self, chance):
        observation = _about_an_order(chance)
        self._note(observation, self.agent.send("POST", "/observations", observation))
        return 0.2

    def write_batch(self, chance):
        batch = [*(_about_an_order(chance) for _ in range(15)), *_lookalikes(chance), *_lookalikes(chance)]
        results = self.agent.send("POST", "/observations/batch", {"observations": batch})["results"]
        for observation, receipt in zip(batch, results, strict=True):
            self._note(observation, receipt)
        return 2

    def load_file(self, chance):
        rows, path = [_about_an_order(chance) for _ in range(300)], self.site.folder / f"{self.slug}.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        if not wait_for(lambda: self._loaded(path), PATIENCE_SECONDS, every=2):
            raise RuntimeError(f"{path.name} never loaded")
        for row in rows:
            self._note(row, None)
        return 20

    def _loaded(self, path):
        load = self.site.run("load", self.slug, path)
        if load.returncode and not ends_plainly(load.stderr):
            self.site.problems.append(f"load failed badly: {load.stderr[-500:]}")
        return load.returncode == 0

    def answer(self, chance):
        kind = chance.choice(["claim", "conflict", "conflict", "duplicate"])
        for card in self.editor.send("GET", f"/review?kind={kind}&limit=1")["items"]:
            option = chance.choice(card["options"])["id"]
            entry = self._decide("POST", f"/review/{card['id']}", option=option, version=card["version"])
            if entry and chance.random() < 0.3:
                self._decide("POST", f"/ledger/{entry}/undo")
        return 0.5

    def trip_breaker(self, chance):
        """Undoing two of the governor's merges switches it off, and queues mail to the editors."""
        decisions = self.editor.send("GET", "/decisions?limit=200")["items"]
        merges = [one for one in decisions if (one["action"], one["status"]) == ("merge", "applied")]
        for merge in merges[:2]:
            self._decide("POST", f"/ledger/{merge['entry']}/undo")
        if not self.editor.send("GET", "/status")["governance"]:
            self.trips += 1
            self._decide("PATCH", "", governance=True)
        return 4

    def make_rule_and_retract(self, chance):
        """Each reaches many slots, and so does its undo."""
        rule = {"source": chance.choice(["mail", "chat"]), "predicates": [chance.choice([*VALUES])]}
        entries = [self._decide("POST", "/rules", **rule)]
        for imported in self.editor.send("GET", "/imports?limit=1")["items"]:
            entries.append(self._decide("POST", "/retractions", **{"import": imported["id"]}))
        for entry in entries:
            if entry and chance.random() < 0.7:
                self._decide("POST", f"/ledger/{entry}/undo")
        return 15

    def invite(self, chance):
        self.admin.send("POST", "/invitations", {"email": (email := chance.choice(self.viewers))})
        self.acknowledged.invited[email] += 1
        return 4

    def is_busy(self):
        return self.editor.send("GET", "/status")["busy"]

    def _note(self, observation, receipt):
        ids = receipt and [int(one["id"]) for one in (receipt, *receipt["claims"])]
        self.acknowledged.observations[observation["ref"]] = [claim["value"] for claim in observation["claims"]], ids

    def _decide(self, method, path, **body):
        why = f"decision {next(self._decided)}"
        entry = (self.editor.send(method, path, body | {"why": why}, may_clash=True) or {}).get("entry")
        self.acknowledged.decisions[why] = entry and int(entry)
        return entry


def _observation(chance, source, subject, **values):
    return {
        "source": source,
        "ref": f"{chance.getrandbits(64):x}",
        "said_at": f"2025-03-{chance.randint(1, 28):02}T12:00:00Z",
        "text": " ".join(f"The {predicate} of {subject['name']} is {value}." for predicate, value in values.items()),
        "claims": [
            {"subject": subject, "predicate": predicate, "value": value, "quote": value}
            for predicate, value in values.items()
        ],
    }


def _about_an_order(chance):
    order, predicate = {"name": f"PO-{chance.randrange(1000)}", "type": "order"}, chance.choice([*VALUES])
    source = chance.choice(["erp", "mail", "mail", "chat", "chat"])
    return _observation(chance, source, order, **{predicate: chance.choice(VALUES[predicate])})


def _lookalikes(chance):
    """One company under two names. With no tax id in common, the governor may have to ask."""
    name = " ".join("".join(chance.sample(SYLLABLES, 3)).title() for _ in range(2))
    shared = {"tax_id": f"AT{chance.randrange(10**9)}"} if chance.random() < 0.7 else {}
    for source, form in (("erp", "Ltd"), ("crm", "Limited")):
        company = {"name": f"{name} {form}", "type": "company"}
        yield _observation(chance, source, company, city=chance.choice(VALUES["city"][:2]), **shared)
