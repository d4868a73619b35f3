"""A base with a fixed cast, driven through the HTTP API as a client would."""

import json
import uuid
from itertools import count

from django.test import Client

from governance import work
from governance.setup.tokens import issue_staff_token
from graph.models import Base, User

PREDICATES = [
    {"name": "due", "value": "date", "many": False, "aliases": ["eta"]},
    {"name": "status", "value": "text", "many": False},
    {"name": "budget", "value": "number", "many": False},
    {"name": "city", "value": "text", "many": False},
    {"name": "insured", "value": "boolean", "many": False},
    {"name": "tag", "value": "text", "many": True},
    {"name": "tax_id", "value": "text", "many": False, "identifies": True},
    {"name": "ceo", "value": "entity", "many": False},
]
SOURCES = [
    {"key": "talk", "vouches": True},
    {"key": "mail"},
    {"key": "chat"},
    {"key": "carrier"},
    {"key": "sheet", "hand_entered": True},
    {"key": "digest", "copies": ["mail"]},
    {"key": "phone", "unrecorded": True},
    {"key": "erp", "settles": ["status"]},
    {"key": "registry", "settles": ["*"]},
]
ORDER = {"name": "PO-7", "type": "order"}


def day(number):
    return f"2025-03-{number:02}T12:00:00Z"


class Api:
    def __init__(self, slug, token):
        self.root, self.token = f"/api/v1/bases/{slug}", token

    def send(self, method, path="", body=None, **query):
        data = body if isinstance(body, str | bytes) else "" if body is None else json.dumps(body)
        headers = {"Authorization": f"Bearer {self.token}"}
        return Client().generic(method, self.root + path, data, "application/json", headers=headers, query_params=query)

    def ok(self, method, path="", body=None, **query):
        response = self.send(method, path, body, **query)
        assert response.status_code < 300, (response.status_code, response.content)
        return response.json() if response.content else None

    def refusal(self, method, path="", body=None, **query):
        response = self.send(method, path, body, **query)
        assert response.status_code >= 400, response.content
        return response.json()["error"]

    def all(self, path, **query):
        page = self.ok("GET", path, **query)
        return page["items"] + (self.all(path, **query | {"cursor": page["next"]}) if page["next"] else [])


class World:
    """`owner` owns due, budget, status and note. The other members are named for their roles."""

    def __init__(self):
        self.slug, self._refs = f"b{uuid.uuid4().hex[:10]}", count()
        self.owner, self.editor_email, self.viewer_email, self.admin_email, self.staff_email = (
            f"{name}@{self.slug}.example" for name in ("owner", "editor", "viewer", "admin", "staff")
        )
        members = [
            {"email": self.owner, "role": "editor", "owns": ["due", "budget", "status", "note"]},
            {"email": self.editor_email, "role": "editor"},
            {"email": self.viewer_email, "role": "viewer"},
            {"email": self.admin_email, "role": "admin"},
        ]
        self.staff = Api(self.slug, issue_staff_token(self.staff_email))
        self.set_up(members=members, predicates=PREDICATES, sources=SOURCES)
        self.id = Base.objects.get(slug=self.slug).pk
        self.agent = self.api(agent="scribe", sources=[source["key"] for source in SOURCES])
        self.editor = self.api(person=self.editor_email)

    def set_up(self, **body):
        return self.staff.ok("PUT", "", body)

    def api(self, **grant):
        return Api(self.slug, self.staff.ok("POST", "/tokens", grant)["token"])

    def browser(self, email):
        client = Client()
        client.force_login(User.objects.get(email=email))
        return client

    def observation(self, source, predicate, value, *, on=1, subject=ORDER, **more):
        """With a `text` and no `quote`, the whole text is the quote."""
        claim = {
            name: more.pop(name) for name in ("quote", "inferred", "ends", "valid_from", "valid_to") if name in more
        }
        claim = {"subject": subject, "predicate": predicate, "value": value, "quote": more.get("text")} | claim
        return {"source": source, "ref": f"ref-{next(self._refs)}", "said_at": day(on), "claims": [claim]} | more

    def say(self, *what, **more):
        receipt = self.agent.ok("POST", "/observations", self.observation(*what, **more))
        return receipt["claims"][0] | {"observation": receipt["id"]}

    def owner_says(self, predicate, value, **more):
        return self.say("talk", predicate, value, **{"author": self.owner, "text": f"It is {value}."} | more)

    def batch(self, observations):
        return self.agent.ok("POST", "/observations/batch", {"observations": observations})["results"]

    def work(self):
        """Does what the worker would."""
        while work.take_turn(self.id) is not work.Left.NOTHING:
            pass

    def now(self, claim):
        return self.editor.ok("GET", f"/claims/{claim['id']}")

    def facts(self, **query):
        return self.editor.all("/facts", limit=1000, **query)

    def values(self, predicate, **query):
        return sorted(fact["value"] for fact in self.facts(predicate=predicate, **query))

    def cards(self, **query):
        return self.editor.all("/review", limit=1000, **query)

    def card(self, kind):
        [card] = self.cards(kind=kind)
        return card

    def answer(self, card, option):
        return self.editor.ok("POST", f"/review/{card['id']}", {"option": option})["entry"]

    def choose(self, value):
        card = self.card("conflict")
        return self.answer(card, next(option["id"] for option in card["options"] if option["value"] == value))

    def undo(self, entry):
        return self.editor.ok("POST", f"/ledger/{entry}/undo", {})["entry"]

    def ledger(self):
        return self.editor.all("/ledger", limit=1000)
