"""Redelivery, bad input, limits, paging and set-up."""

import re

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from graph.models import Source
from tests.world import ORDER, Api, day


def test_a_redelivery_gives_the_current_receipt_and_other_content_clashes(world):
    body = world.observation("mail", "city", "Graz", said_at=None)
    first = world.agent.send("POST", "/observations", body)
    world.say("carrier", "city", "Graz")
    entries = len(world.ledger())
    again = world.agent.send("POST", "/observations", body | {"source": "Mail", "audience": []})
    assert (first.status_code, again.status_code, again.json()["claims"][0]["status"]) == (201, 200, "committed")
    assert world.agent.refusal("POST", "/observations", body | {"text": "Other."})["status"] == 409
    assert len(world.ledger()) == entries


def test_a_bad_item_costs_no_other(world):
    good = world.observation("erp", "status", "open")
    results = world.batch(
        [7, good, good, good | {"text": "x"}, world.observation("erp", "due", "soon"), {"source": "erp"}]
    )
    assert [result.get("new", result.get("error", {}).get("status")) for result in results] == [
        422,
        True,
        False,
        409,
        422,
        422,
    ]
    assert world.values("status") == ["open"]


def test_a_batch_that_is_written_in_runs_keeps_its_order_and_is_said_together(world, monkeypatch):
    monkeypatch.setattr("governance.gate.batching.CLAIMS_A_RUN", 2)
    said = [world.observation("erp", "status", value, said_at=None) for value in ("open", "held", "lost")]
    results = world.batch([said[0], 7, *said[1:], said[0]])
    assert [result.get("new") for result in results] == [True, None, True, True, False]
    assert len({observation["said_at"] for observation in world.agent.all("/observations")}) == 1
    assert [entry["action"] for entry in world.ledger()].count("record") == 2


def test_claims_can_follow_their_observation_and_a_retry_adds_nothing(world):
    receipt = world.agent.ok("POST", "/observations", {"source": "erp", "ref": "r", "text": "It has shipped."})
    assert (receipt["extraction"], len(world.agent.all("/observations", interpreted=False))) == ("no_model", 1)
    body = {"claims": [{"subject": ORDER, "predicate": "status", "value": "shipped", "quote": "It has shipped."}]}
    first, again = (world.agent.send("POST", f"/observations/{receipt['id']}/claims", body) for _ in range(2))
    assert (first.status_code, again.status_code, first.json()["claims"]) == (201, 200, again.json()["claims"])
    assert (world.values("status"), world.agent.all("/observations", interpreted=False)) == (["shipped"], [])


@pytest.mark.parametrize(
    ("predicate", "value", "more", "field"),
    [
        ("city", " ", {}, "claims[0].value"),
        ("city", ["a", "b"], {}, "claims[0].value"),
        ("city", {"name": "Graz"}, {}, "claims[0].value"),
        ("city", "a\0b", {}, "claims[0].value"),
        ("budget", "a lot", {}, "claims[0].value"),
        ("ceo", {"type": "person"}, {}, "claims[0].value.name"),
        ("new one", "x", {"subject": {"name": "n" * 501}}, "claims[0].subject.name"),
        ("new one", "x", {"text": "a\0b", "quote": None}, "text"),
        ("new one", "x", {"infered": True}, "infered"),
        ("new one", "x", {"said_at": "2999-01-01T00:00:00Z"}, "said_at"),
        ("new one", "x", {"said_at": 1700000000}, "said_at"),
        ("new one", "x", {"valid_from": "2015"}, "claims[0].valid_from"),
        ("new one", "x", {"valid_from": "0001-01-01T00:00:00+08:00"}, "claims[0].valid_from"),
        ("new one", "x", {"valid_to": "2020-01-01"}, "claims[0].valid_to"),
        ("new one", "x", {"revises": {"source": "erp", "ref": "1"}}, "revises"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(world, predicate, value, more, field):
    before = world.ledger()
    refusal = world.agent.refusal("POST", "/observations", world.observation("mail", predicate, value, **more))
    assert (refusal["status"], refusal["field"]) == (422, field)
    assert (world.ledger(), world.agent.all("/entities")) == (before, [])


@pytest.mark.parametrize("body", ["{", "[" * 10_000, '{"ref": "\\ud800"}', '{"ref": NaN}', b"\xff", "[]", ""])
def test_a_body_that_is_no_json_object_is_invalid(world, body):
    assert world.agent.refusal("POST", "/observations", body)["status"] == 422


def test_limits(world):
    one = world.observation("mail", "city", "Graz")
    too_large = [
        ("/observations", one | {"text": "x" * 11 * 2**20}),
        ("/observations", one | {"claims": one["claims"] * 1001}),
        ("/observations/batch", {"observations": [one] * 1001}),
    ]
    assert [world.agent.refusal("POST", path, body)["status"] for path, body in too_large] == [413] * 3


def test_the_longest_names_and_widest_times_are_stored(world):
    name = "𠮷" * 500
    more = {"ref": name, "author": name, "valid_from": "0001-01-02", "valid_to": "9999-12-31"}
    world.say("registry", name, name * 100, subject={"name": name, "type": name, "key": name}, **more)
    assert world.values(name) == [name * 100]


@pytest.mark.parametrize("path", ["/facts", "/review", "/ledger", "/entities", "/observations", "/predicates"])
def test_pages_give_every_item_once(world, path):
    said = [(source, {"name": f"PO-{n}"}) for n in range(4) for source in ("erp", "mail")]
    world.batch(
        [world.observation(source, p, source, subject=subject) for source, subject in said for p in ("status", "tag")]
    )
    whole = world.editor.ok("GET", path, limit=1000)["items"]
    assert len(whole) > 3
    assert world.editor.all(path, limit=3) == whole
    assert [world.editor.refusal("GET", path, **bad)["field"] for bad in ({"cursor": "x"}, {"limit": 1001})] == [
        "cursor",
        "limit",
    ]


def test_set_up_changes_only_what_it_lists_and_keeps_history(world):
    before = world.staff.ok("GET")
    entries = len(world.ledger())
    assert world.set_up(**before) == before
    assert len(world.ledger()) == entries
    [erp] = [s for s in world.set_up(sources=[{"key": "ERP", "date_order": "dmy"}])["sources"] if s["key"] == "erp"]
    assert (erp["settles"], erp["date_order"]) == (["status"], "DMY")
    history = Source.objects.get(base=world.id, key="erp").history.all()
    assert [(row.date_order, row.history_user.email) for row in history] == [
        ("DMY", world.staff_email),
        ("", world.staff_email),
    ]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"time_zone": "Mars/Olympus"}, 422),
        ({"members": [{"email": "nobody"}]}, 422),
        ({"predicates": [{"name": "note", "value": "date"}]}, 422),
        ({"predicates": [{"name": "city", "aliases": ["eta"]}]}, 409),
        ({"predicates": [{"name": "status", "value": "number"}]}, 409),
    ],
)
def test_a_refused_set_up_changes_nothing(world, body, status):
    world.say("erp", "status", "open", said_at=day(1))
    before = world.staff.ok("GET")
    assert world.staff.refusal("PUT", "", body | {"name": "Renamed", "sources": [{"key": "new"}]})["status"] == status
    assert world.staff.ok("GET") == before


def test_a_refused_set_up_creates_no_base(world):
    staff = Api(f"{world.slug}-new", world.staff.token)
    assert staff.refusal("PUT", "", {"predicates": [{"name": "note", "many": False}]})["status"] == 422
    assert staff.refusal("GET")["status"] == 404


def test_the_docs_come_from_local_files(database):
    assets = re.findall(r'(?:src|href)="([^"]+)"', Client().get("/api/v1/docs").text)
    assert len(assets) > 2
    assert all(asset.startswith("/static/") and Client().get(asset).status_code == 200 for asset in assets)


def test_django_finds_no_fault_and_no_missing_migration(database):
    reverse("admin:index")  # Loads the admin classes, so that they are checked too.
    call_command("check", fail_level="WARNING")
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)
