import pytest

from tests.world import World, day


class Registry(World):
    """A world in which the worker has always caught up before a read."""

    def register(self, name, kind="company", *, key=None, source="registry", **facts):
        subject = {"name": name, "type": kind, "key": key}
        claims = [{"subject": subject, "predicate": p, "value": v} for p, v in (facts or {"tag": "known"}).items()]
        body = {"source": source, "ref": f"ref-{next(self._refs)}", "said_at": day(1), "claims": claims}
        return self.agent.ok("POST", "/observations", body)["claims"][0]["subject_id"]

    def twins(self, name):
        pair = self.register(name), self.register(f"{name} Ltd")
        assert self.joined(*pair)
        return pair

    def joined(self, one, other):
        self.work()
        return len({self.agent.ok("GET", f"/entities/{entity}")["id"] for entity in (one, other)}) == 1

    def decisions(self, *pair):
        self.work()
        return [row for row in self.editor.all("/decisions") if not pair or set(row["pair"]) == set(pair)]

    def decide(self, left, right, verdict):
        return self.editor.ok("POST", "/pairs", {"left": left, "right": right, "verdict": verdict})["entry"]

    def act(self, decision, action):
        return self.editor.send("POST", f"/decisions/{decision['id']}", {"action": action})

    def duplicates(self):
        self.work()
        return self.cards(kind="duplicate")

    def two_ceos(self, name="Acme Freight"):
        chiefs = ({"name": chief, "type": "person"} for chief in (f"Iris {name}", "Tomas Lind"))
        return [
            self.register(n, tax_id=f"91-{name}", ceo=ceo)
            for n, ceo in zip((name, f"{name} Corp"), chiefs, strict=True)
        ]


@pytest.fixture
def world(database):
    return Registry()
