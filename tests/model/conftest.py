import uuid
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from governance.adjudication import turns
from governance.endpoint.attempts import standing_of
from governance.extraction.turns import extract
from governance.models import AgentDecision, Extraction, ModelOutage
from tests.commands.conftest import installation  # noqa: F401
from tests.governor.conftest import Registry
from tests.model.second_looks import SETTLING
from tests.scripted import scripted_endpoint
from tests.world import day

KEY = "sk-scripted-secret"
SURNAMES = [
    f"{start}{end}"
    for start in ("Bal", "Cor", "Dun", "Fen", "Gar", "Hol")
    for end in ("wick", "ardo", "ssen", "tova", "mund")
]


class Adjudicated(Registry):
    def propose(self, *pair):
        self.agent.ok("POST", "/pairs", {"left": pair[0], "right": pair[1]})
        return pair

    def hard_pairs(self, count):
        """Firms in two scripts. The scorer leaves them open, and no rule keeps a model from merging or parting them."""
        names = [(name, chr(0x5C71 + 7 * n) + chr(0x6C34 + 11 * n)) for n, name in enumerate(SURNAMES[:count])]
        return [self.propose(self.register(one, tag=one), self.register(other, city=other)) for one, other in names]

    def hard_pair(self):
        return self.hard_pairs(1)[0]

    def person(self, name, text):
        claim = {"subject": {"name": name, "type": "person"}, "predicate": "tag", "value": name[::-1]}
        body = {"source": "registry", "ref": f"ref-{next(self._refs)}", "said_at": day(1), "text": text}
        return self.agent.ok("POST", "/observations", body | {"claims": [claim]})["claims"][0]["subject_id"]

    def consult(self):
        """Does what both workers would, until nothing is due."""
        self.work()
        while turns.adjudicate(standing_of(self.id)) or turns.look_again(standing_of(self.id)):
            self.work()

    def let_time_pass(self):
        ModelOutage.objects.filter(base_id=self.id).update(retry_at=timezone.now())
        for errands in (AgentDecision.objects.of(self.id), Extraction.objects.filter(base_id=self.id)):
            errands.update(due_at=F("due_at") - timedelta(days=1))

    def tell(self, text, source="registry", **more):
        """Gives the id of an observation with no claims."""
        body = {"source": source, "ref": f"ref-{next(self._refs)}", "said_at": day(1), "text": text}
        return self.agent.ok("POST", "/observations", body | more)["id"]

    def extract(self):
        while extract(standing_of(self.id)):
            pass
        self.work()

    def observed(self, observation):
        return self.editor.ok("GET", f"/observations/{observation}")

    def latest(self, pair):
        return self.decisions(*pair)[0]

    def status(self):
        return self.agent.ok("GET", "/status")


@pytest.fixture
def model(settings, monkeypatch):
    """Each has a name of its own, and so takes its own exam."""
    monkeypatch.setattr(turns, "QUIET", timedelta())
    with scripted_endpoint() as scripted:
        settings.MODEL, settings.MODEL_URL, settings.MODEL_KEY = f"m-{uuid.uuid4().hex[:8]}", scripted.url, KEY
        yield scripted


@pytest.fixture
def world(database):
    return Adjudicated()


@pytest.fixture
def pair(world):
    """Two names of one person. Only a passage says so."""
    left = world.person("Okonjo", f"Minutes of the meeting.\n{SETTLING} Nothing else was said.")
    return world.propose(left, world.person("Ilse Okonjo", "Ilse Okonjo signed for the goods."))
