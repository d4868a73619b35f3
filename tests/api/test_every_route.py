"""Every endpoint and page against every role. A route that `tests.api.expectations` does not name fails."""

import json
from contextlib import contextmanager
from string import Template
from unittest.mock import patch

import pytest
from django.core import mail
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.utils import timezone

from config.api import api
from governance.change import GATE, locked
from governance.models import Extraction, StaleSlot
from graph.models import Claim, Fall, Token, User
from tests.api.expectations import ADMIN_SITE, ADMIN_TABLES, ADMINS, ALL, API, OPEN, PAGES, READ_ONLY, routes
from tests.api.stock import stocked, taken_back
from tests.mcp.clients import ACCEPT
from tests.review.admin_pages import MODELS, SCOPED, rows_of, url

ROUTES = dict(routes())
SIGNED_OUT = {"anonymous", "agent", "outside agent", "revoked"}


class Cast:
    """Each carries all that they have, a session and a token, to every route."""

    def __init__(self):
        (self.world, self.ids), (self.other, self.foreign_ids) = stocked(), stocked()
        world, gone = self.world, f"gone@{self.world.slug}.example"
        world.set_up(members=[{"email": gone, "role": "admin"}])
        revoked = world.api(agent="revoked", sources=["mail"])
        people = {
            **{role: (world, getattr(world, f"{role}_email")) for role in ("viewer", "editor", "admin")},
            "outsider": (self.other, self.other.admin_email),
            "removed": (world, gone),
        }
        held = {role: (home.browser(email), home.api(person=email)) for role, (home, email) in people.items()} | {
            "staff": (world.browser(world.staff_email), world.staff),
            "agent": (Client(), world.agent),
            "outside agent": (Client(), self.other.agent),
            "revoked": (Client(), revoked),
            "anonymous": (Client(), None),
        }
        world.staff.ok("DELETE", f"/members/{gone}")
        world.staff.ok("DELETE", f"/tokens/{Token.objects.get(base=world.id, agent='revoked').id}")
        self.clients = {role: client for role, (client, _) in held.items()}
        for number, (client, holder) in enumerate(held.values()):
            client.defaults |= {"REMOTE_ADDR": f"192.0.2.{number}"}
            client.defaults |= {"HTTP_AUTHORIZATION": f"Bearer {holder.token}"} if holder else {}
        self._fill_queues()
        tables = [rows_of(model, one) for model in SCOPED for one in (world, self.other)]
        tables.append(User.objects.filter(email__contains=world.slug))
        self._tables = [table.order_by("pk").query.sql_with_params() for table in tables]

    def _fill_queues(self):
        """The worker has emptied these tables, and their admin needs a row to show."""
        ids, now = self.ids, timezone.now()
        claim = Claim.objects.get(id=ids["claim_id"])
        with locked(self.world.id, GATE) as change:
            change.new(StaleSlot, subject_id=claim.subject_id, predicate_id=claim.predicate_id)
            change.new(Fall, fact_id=ids["fact_id"], at=now, start=now, end=now, withdrawn=False)
        Extraction.objects.create(base_id=self.world.id, observation_id=claim.observation_id, state="skipped")

    def send(self, role, method, path, body=None, query=None):
        client = self.clients[role]
        if path.startswith("/api/"):
            data = body if isinstance(body, str) else "" if body is None else json.dumps(body)
            return client.generic(method, path, data, "application/json", query_params=query, HTTP_ACCEPT=ACCEPT)
        if body and "file" in body:
            body = body | {"file": SimpleUploadedFile("a.csv", body["file"].encode())}
        return client.post(path, body, query_params=query) if method == "POST" else client.get(path, query)

    def tried(self, *request):
        with taken_back(), patch.object(mail, "outbox", []):
            return self.send(*request)

    def state(self):
        with connection.cursor() as cursor:
            return [cursor.execute(*query).fetchall() for query in self._tables]

    @contextmanager
    def changing_nothing(self):
        before = self.state()
        yield
        assert (self.state(), mail.outbox) == (before, [])


@pytest.fixture(scope="module")
def _cast(_test_database, django_db_blocker):
    with django_db_blocker.unblock():
        return Cast()


@pytest.fixture
def cast(_cast, database):
    return _cast


def outcome(response):
    return (
        "sign in" if response.get("Location", "").startswith(("/sign-in/", "/admin/login/")) else response.status_code
    )


def refusal_of(role, name):
    if name in API:
        return 403 if role in ALL else 404 if role in ("outsider", "outside agent") else 401
    return "sign in" if role in SIGNED_OUT else 403 if role in ALL else 404


def views_of(model):
    views = ["changelist", "add", "change", "history", "delete"]
    return views + ["simple_history"] * hasattr(model, "history")


def test_every_route_has_an_expectation():
    tables = set()
    for model in MODELS:
        app, name = model._meta.app_label, model._meta.model_name
        tables |= {f"admin/{app}/{name}/<path:object_id>/", *(f"admin:{app}_{name}_{view}" for view in views_of(model))}
    assert {*API, *PAGES, *OPEN, *ADMIN_SITE, "home", *tables} == set(ROUTES)
    assert len(ROUTES) == len(list(routes()))
    stated = {(f"/{ROUTES[name]}", call.method.lower()) for name, calls in API.items() for call in calls}
    for path, operations in api.get_openapi_schema()["paths"].items():
        assert {(path.replace("{", "<").replace("}", ">"), method) for method in operations} <= stated


@pytest.mark.parametrize("name", API | PAGES)
def test_each_role_in_a_base(cast, name):
    calls = (API | PAGES)[name]
    with cast.changing_nothing():
        for call in calls:
            request = call.method, *call.filled(ROUTES[name], cast.ids)
            for role in cast.clients:
                if role in call.allowed:
                    assert outcome(cast.tried(role, *request)) in (200, 201, 202, 204, 302), (role, request)
                else:
                    assert outcome(cast.send(role, *request)) == refusal_of(role, name), (role, request)

            # Staff belong to both bases, and an id still counts only under its own.
            for foreign in set(call.template(ROUTES[name]).get_identifiers()) - {"base", "slug"}:
                mixed = call.method, *call.filled(ROUTES[name], cast.ids | {foreign: cast.foreign_ids[foreign]})
                for role in call.allowed & {"staff", "admin", "agent"}:
                    assert outcome(cast.send(role, *mixed)) in call.foreign, (role, foreign, mixed)

        if name in PAGES:
            for method in {"GET", "POST"} - {call.method for call in calls}:
                assert outcome(cast.send("staff", method, request[1])) == 405


@pytest.mark.parametrize("name", OPEN)
def test_what_is_the_same_for_everyone(cast, name):
    method, path, status = OPEN[name]
    with cast.changing_nothing():
        assert {outcome(cast.send(role, method, Template(path).substitute(cast.ids))) for role in cast.clients} == {
            status
        }


def test_home_shows_a_base_only_to_its_members(cast):
    for role, client in cast.clients.items():
        assert (outcome(client.get("/")) == "sign in") == (role in SIGNED_OUT)
        assert (f"/review/{cast.world.slug}/" in client.get("/", follow=True).text) == (role in ALL - SIGNED_OUT)


def assert_kept_out(cast, method, path):
    """Signed in or not, they are sent to the admin's door, which `test_the_admins_own_pages` tries."""
    for role in cast.clients.keys() - ADMINS - {"outsider"}:
        assert outcome(cast.send(role, method, path)) == "sign in", (role, method, path)


@pytest.mark.parametrize("name", ADMIN_SITE)
def test_the_admins_own_pages(cast, name):
    path, status = ADMIN_SITE[name]
    with cast.changing_nothing():
        for role, client in cast.clients.items():
            if role in ADMINS | {"outsider"}:
                response = client.get(f"/admin/{path}")
                assert response.status_code == status, role
                assert role != "outsider" or cast.world.slug not in response.text
            else:
                response = client.get(f"/admin/{path}", follow=True)
                ending = response.request["PATH_INFO"], response.status_code
                assert ending == (("/sign-in/", 200) if role in SIGNED_OUT else ("/admin/login/", 403)), role


@pytest.mark.parametrize("model", MODELS, ids=lambda model: model._meta.model_name)
def test_each_role_in_the_admin(cast, model):
    may_read, may_add, may_change, may_delete = ADMIN_TABLES.get(model._meta.model_name, READ_ONLY)
    row = (rows_of(model, cast.world) if model in SCOPED else model.objects).order_by("pk").first()
    if model is User:
        row = User.objects.get(email=cast.world.viewer_email)
    version = [row.history.first().history_id] if hasattr(model, "history") else []
    of_row = {
        ("GET", url(model, "change", row.pk)): may_read,
        ("GET", url(model, "history", row.pk)): may_read,
        ("POST", url(model, "change", row.pk)): may_change,
        ("POST", url(model, "delete", row.pk)): may_delete,
        **{("GET", url(model, "simple_history", row.pk, one)): may_read for one in version},
    }
    of_table = {("GET", url(model)): may_read, ("POST", url(model, "add")): may_add}
    with cast.changing_nothing():
        assert_kept_out(cast, "GET", f"{url(model)}{row.pk}/")
        for request, allowed in (of_table | of_row).items():
            assert_kept_out(cast, *request)
            for role in ADMINS:
                if role in allowed:
                    assert outcome(cast.tried(role, *request)) in (200, 302), (role, request)
                else:
                    assert outcome(cast.send(role, *request, {"post": "yes"})) in (403, 404), (role, request)
        for request in of_row:
            assert outcome(cast.send("outsider", *request, {"post": "yes"})) == 404, request
