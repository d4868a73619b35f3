"""What a caller is told while the database is down, locked or full."""

import threading
from contextlib import contextmanager

import pytest
from django.conf import settings
from django.db import DatabaseError, connection

from governance.change import GATE, Change, locked
from graph.models import Observation
from tests.installation import Installation, free_port
from tests.mcp.clients import Agent


@contextmanager
def database_down():
    """The connection is lost, and a new one finds nothing there."""
    nowhere = {"NAME": "/dev/null/gone"} if connection.vendor == "sqlite" else {"PORT": free_port()}
    connection.close()
    with pytest.MonkeyPatch.context() as patch:
        for name, value in nowhere.items():
            patch.setitem(connection.settings_dict, name, value)
        yield


def assert_unavailable(response, words):
    assert (response.status_code, response["Retry-After"]) == (503, "5")
    assert words in response.text


def test_the_api_says_that_the_database_is_down(world):
    with database_down():
        response = world.agent.send("GET", "/facts")
    assert_unavailable(response, "does not answer")
    assert response.json()["error"]["status"] == 503
    assert world.facts() == []


def test_a_page_says_so_too(world):
    browser = world.browser(world.editor_email)
    with database_down():
        assert_unavailable(browser.get("/"), "<p>The database does not answer.")
        assert_unavailable(browser.get("/admin/"), "<p>The database does not answer.")
    assert browser.get("/", follow=True).status_code == 200


@contextmanager
def lock_held(base_id):
    """By another thread, while this one is quick to give up."""
    held, done = threading.Event(), threading.Event()

    def hold():
        with locked(base_id, GATE):
            held.set()
            done.wait(30)
        connection.close()

    holder = threading.Thread(target=hold)
    holder.start()
    held.wait(30)
    with pytest.MonkeyPatch.context() as patch, connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            assert settings.LOCK_SECONDS == 60
            patch.setattr(settings, "LOCK_SECONDS", 0.05)
        else:
            assert cursor.execute("SHOW lock_timeout").fetchone() == ("1min",)
            cursor.execute("SET lock_timeout = 50")
        try:
            yield
        finally:
            done.set()
            holder.join()
    connection.close()


def test_a_write_does_not_wait_for_ever(world):
    observation = world.observation("erp", "status", "open")
    with lock_held(world.id):
        assert_unavailable(world.agent.send("POST", "/observations", observation), "too long")
    assert world.agent.send("POST", "/observations", observation).status_code == 201


def test_a_tool_gives_the_outage_as_its_error(world):
    with lock_held(world.id):
        result = Agent(world.agent).result("remember", text="The gate opens at six.", source="mail")
    assert result["isError"]
    assert "too long" in result["content"][0]["text"]


def test_a_change_that_meets_a_full_disk_leaves_nothing_in_any_cache(world):
    observation, finish = world.observation("registry", "colour", "red"), Change.finish

    def finish_on_a_full_disk(*arguments):
        finish(*arguments)
        raise OSError(28, "No space left on device")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Change, "finish", finish_on_a_full_disk)
        assert_unavailable(world.agent.send("POST", "/observations", observation), "disk")
    assert not Observation.objects.of(world.id).exists()
    assert "colour" not in [predicate["name"] for predicate in world.agent.all("/predicates")]
    assert world.agent.send("POST", "/observations", observation).status_code == 201
    assert world.values("colour") == ["red"]


def test_a_faulty_query_is_not_passed_off_as_an_outage(world, monkeypatch):
    monkeypatch.setattr(Change, "finish", lambda *_: connection.cursor().execute("SELECT * FROM no_such_table"))
    with pytest.raises(DatabaseError):
        world.say("erp", "status", "open")


def test_a_command_says_it_in_one_line_and_an_empty_key_is_made_again(tmp_path):
    (key := tmp_path / "home" / "secret_key").parent.mkdir()
    key.touch()
    result = Installation(tmp_path, f"postgres://nobody@127.0.0.1:{free_port()}/none").run("verify")
    [line] = result.stderr.splitlines()
    assert (result.returncode, line.startswith("CommandError: The database failed")) == (1, True)
    assert len(key.read_text()) > 50


def test_a_home_that_cannot_be_written_is_one_line(tmp_path):
    (tmp_path / "home").touch()
    [line] = Installation(tmp_path, "").run("verify").stderr.splitlines()
    assert str(tmp_path / "home") in line
