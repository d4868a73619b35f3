from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from config.celery import app
from config.pulse import own_marks
from governance import mail
from governance.change import GATE, locked
from governance.models import Mail, ModelDay, Pulse
from graph.models import User
from tests.installation import free_port
from tests.world import World

LONG_AGO = timezone.now() - timedelta(minutes=50)


@pytest.fixture
def monitor(database, settings):
    """It watches an installation that is well."""
    settings.MONITOR_TOKEN, settings.MODEL = "watchword", "some-model"
    Mail.objects.filter(sent_at=None).update(sent_at=LONG_AGO)
    Pulse.objects.all().delete()
    for kind in Pulse.Kind:
        Pulse.objects.create(kind=kind, process="here:1", at=timezone.now(), task_at=timezone.now(), marks=own_marks())
    return Client(headers={"Authorization": "Bearer watchword"})


def problems(monitor):
    response = monitor.get("/health")
    found = {part: state for part, state in response.json()["parts"].items() if state != "ok"}
    assert (response.status_code, response.json()["healthy"]) == ((503, False) if found else (200, True))
    return found


def figures(monitor):
    families = text_string_to_metric_families(monitor.get("/metrics").text)
    return {
        (one.name.removeprefix("ratifact_"), *one.labels.values()): one.value for f in families for one in f.samples
    }


@pytest.mark.parametrize("path", ["/health", "/metrics"])
def test_strangers_learn_nothing(monitor, world, settings, path):
    for set_token, sent in [("watchword", "watchwor"), ("watchword", "é"), ("watchword", world.staff.token), ("", "")]:
        settings.MONITOR_TOKEN = set_token
        assert Client().get(path, headers={"Authorization": f"Bearer {sent}"}).status_code == 401


@pytest.mark.parametrize("kind", ["worker", "model_worker", "beat"])
def test_a_dead_process_is_named_and_the_web_stays_ready(monitor, kind):
    assert not problems(monitor)
    Pulse.objects.update(task_at=LONG_AGO if kind == "beat" else timezone.now())
    Pulse.objects.filter(kind=kind).update(at=LONG_AGO)
    assert problems(monitor).keys() == {kind}
    assert [one["kind"] for one in monitor.get("/health").json()["processes"] if not one["alive"]] == [kind]
    assert (figures(monitor)["healthy", kind], figures(monitor)["processes", kind]) == (0, 0)
    assert Client().get("/healthz").status_code == 200


def test_no_model_worker_is_missed_without_a_model(monitor, settings):
    settings.MODEL = ""
    Pulse.objects.update(marks=own_marks())
    Pulse.objects.filter(kind="model_worker").delete()
    assert not problems(monitor)


def test_an_idle_worker_is_blamed_only_while_the_broker_answers(monitor, monkeypatch):
    Pulse.objects.filter(kind="worker").update(task_at=LONG_AGO)
    assert "lives, but" in problems(monitor)["worker"]
    nowhere = app.connection(f"redis://127.0.0.1:{free_port()}", transport="redis", transport_options={})
    monkeypatch.setattr(app, "connection_for_write", lambda: nowhere)
    assert problems(monitor).keys() == {"broker"}


def test_another_secret_key_is_reported(monitor, settings):
    settings.SECRET_KEY = "another machine's"
    assert "RATIFACT_SECRET_KEY" in problems(monitor)["settings"]


def test_mail_that_cannot_leave_is_reported(monitor, world, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    assert "EMAIL_URL" in problems(monitor)["mail"]
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    with locked(world.id, GATE) as change:
        mail.mail_editors(change, lambda: ("Subject", "Body"))
    assert not problems(monitor)
    assert (mail.send_next(), mail.send_next()) == (True, False), "one try at a dead server stands for all"
    assert "did not leave: 3" in problems(monitor)["mail"]
    assert figures(monitor)["mail_unsent",] == 3
    User.objects.filter(email__endswith=f"@{world.slug}.example").update(is_active=False)
    assert not problems(monitor)
    Mail.objects.of(world.id).update(sent_at=LONG_AGO)


def test_both_still_answer_without_the_database(monitor):
    def refuse(*_):
        raise OperationalError

    with connection.execute_wrapper(refuse):
        assert problems(monitor).keys() == {"database"}
        assert figures(monitor) == {("healthy", "database"): 0}
        assert Client().get("/healthz").status_code == 503


def test_the_figures_follow_each_base_in_a_fixed_number_of_queries(monitor, world):
    with CaptureQueriesContext(connection) as before:
        assert figures(monitor)["claims_total", world.slug] == 0
    queries = len(before)
    World().say("mail", "city", "Linz")
    world.say("erp", "status", "open")
    world.say("mail", "city", "Graz")
    for day in (1, 2):
        ModelDay.objects.create(base_id=world.id, day=f"2030-01-0{day}", extraction_calls=2, input_tokens=50)
    with CaptureQueriesContext(connection) as after:
        found = figures(monitor)
    assert len(after) == queries
    assert not [query for query in after if "graph_claim" in query["sql"] or "graph_fact" in query["sql"]]
    own = {tuple(part for part in key if part != world.slug): n for key, n in found.items() if world.slug in key and n}
    assert own == {
        ("claims_total",): 2,
        ("automatic_decisions_total",): 1,
        ("open_cards", "claim"): 1,
        ("ledger_entries_total",): len(world.ledger()),
        ("governance_on",): 1,
        ("base_awake",): 1,
        ("model_calls_total", "extraction"): 4,
        ("model_tokens_total", "input"): 100,
    }
