import json
import logging

import pytest
from django.test import Client

from config.logs import Formatter
from governance import tasks

WORDS = "Ilse earns 90,000"


@pytest.fixture
def lines(caplog):
    caplog.handler.setFormatter(Formatter())
    return lambda: [json.loads(line) for line in caplog.text.splitlines()]


def fail(*_, **__):
    try:
        raise KeyError(WORDS)
    except KeyError as error:
        raise ValueError(f"Cannot store {WORDS}\n{WORDS}") from error


def test_a_request_is_logged_by_its_route_and_an_error_by_its_kind(database, caplog, lines, monkeypatch):
    caplog.set_level(logging.INFO, "config")
    browser = Client(raise_request_exception=False, enforce_csrf_checks=True)
    browser.post("/invitation/1/link-token/", secure=True, headers={"Referer": "https://else.example/link-token/"})
    monkeypatch.setattr("governance.setup.first_run._signer", fail)
    browser.get("/first-run/link-token/", {"q": WORDS})
    assert [(line["logger"], line["status_code"], line["route"]) for line in lines()] == [
        ("django.security.csrf", 403, "/invitation/<uidb64>/<token>/"),
        ("config.logs", 403, "/invitation/<uidb64>/<token>/"),
        ("django.request", 500, "/first-run/<token>/"),
        ("config.logs", 500, "/first-run/<token>/"),
    ]
    errors = lines()[2]["errors"]
    assert [error["type"] for error in errors] == ["builtins.ValueError", "builtins.KeyError"]
    assert errors[0]["frames"][-1].endswith("in fail")
    assert "link-token" not in caplog.text and "Ilse" not in caplog.text


def test_a_failed_task_is_logged_without_the_words_that_failed_it(caplog, lines, monkeypatch):
    monkeypatch.setattr(tasks, "answer_ring", fail)
    tasks.work.apply([1])
    [line] = lines()
    assert (line["level"], line["task"], len(line["errors"])) == ("ERROR", "governance.tasks.work", 2)
    assert "Ilse" not in caplog.text


def test_a_library_that_quotes_the_error_does_not_get_it_into_the_log(caplog, lines):
    for form in ("%s", "%r"):
        try:
            fail()
        except ValueError as error:
            logging.getLogger("library").exception(f"It failed: {form}", error, extra={"body": WORDS})
    assert [line["message"] for line in lines()] == ["It failed: …"] * 2
    assert "Ilse" not in caplog.text
