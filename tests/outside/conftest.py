from urllib.parse import urlsplit

import pytest

from tests.governor.conftest import Registry
from tests.world import Api


def firm(name):
    return {"name": name, "type": "company"}


class Outside(Registry):
    """A world with relations, whose worker has caught up before recalls are read."""

    def __init__(self):
        super().__init__()
        within = {"name": "part_of", "value": "entity", "many": True, "transitive": True, "inverse": "has_part"}
        self.set_up(predicates=[within])

    def link(self, subject, value, predicate="part_of", source="registry", **more):
        return self.say(source, predicate, firm(value), subject=firm(subject), **more)

    def derived(self, entity, **query):
        return [fact for fact in self.facts(entity=entity, **query) if fact["derived"]]

    def cite(self, facts, text="As recorded.", by=None):
        return (by or self.agent).ok("POST", "/answers", {"text": text, "facts": [f["id"] for f in facts]})["id"]

    def export(self, format="jsonl", by=None, **more):
        return (by or self.agent).ok("POST", "/exports", {"format": format} | more)

    def download(self, export, by=None):
        client = Api(self.slug, (by or self.agent).token)
        response = client.send("GET", urlsplit(export["url"]).path.removeprefix(client.root))
        assert response.status_code == 200 and response.streaming
        return b"".join(response.streaming_content).decode()

    def recalls(self, by=None):
        self.work()
        return (by or self.editor).all("/recalls")

    def recalled(self):
        return [recall["answer"] or recall["export"] for recall in self.recalls()]


@pytest.fixture
def world(database):
    return Outside()
