"""The real `web`, `worker` and `beat`, as a deployment behind a proxy runs them."""

import fcntl
import json
import os
import signal
import time
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import pytest

from tests.installation import free_port

PUBLIC = {
    "RATIFACT_URL": "https://facts.example",
    "EMAIL_URL": "smtp://127.0.0.1:9",
    "RATIFACT_MONITOR_TOKEN": "watchword",
    "RATIFACT_TRUSTED_PROXIES": "127.0.0.2, 10.0.0.0/8",
    "RATIFACT_LOG_INFO": "1",
}


def get(port, path, sender="127.0.0.1", **headers):
    with closing(HTTPConnection("127.0.0.1", port, 30, (sender, 0))) as web:
        web.request("GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()})
        response = web.getresponse()
        return response.status, response.headers, response.read()


def wait_for_health(port, failing):
    for _ in range(300):
        with suppress(ConnectionError):
            parts = json.loads(get(port, "/health", Authorization="Bearer watchword")[2])["parts"]
            if {part for part, state in parts.items() if state != "ok"} == failing:
                return
        time.sleep(0.3)
    pytest.fail(f"Health never named just {failing}.")


def kill_group(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)


def test_three_processes_find_each_other_keep_misfits_out_and_stop_cleanly(installation):
    installation.environment |= PUBLIC
    port = free_port()
    with ExitStack() as stack:
        web, worker, beat = processes = [
            stack.enter_context(installation.start(*words))
            for words in (["web", f"--port={port}", "--workers=1"], ["worker"], ["beat"])
        ]
        for process in processes:
            stack.callback(kill_group, process)
        wait_for_health(port, set())

        with (installation.folder / "home" / "worker.lock").open() as as_mcp_would, pytest.raises(BlockingIOError):
            fcntl.flock(as_mcp_would, fcntl.LOCK_EX | fcntl.LOCK_NB)
        assert "Cannot listen" in installation.run("web", f"--port={port}").stderr
        installation.environment |= {"RATIFACT_SECRET_KEY": "another", "RATIFACT_MODEL": "some-model"}
        installation.environment["REDIS_URL"] = "" if os.environ.get("REDIS_URL") else "redis://127.0.0.1:9"
        refusal = installation.run("beat").stderr
        assert all(name in refusal for name in ("RATIFACT_SECRET_KEY", "REDIS_URL", "RATIFACT_MODEL"))

        forwarded = {"X_Forwarded_For": "192.0.2.66, 198.51.100.7, 10.1.1.1", "X_Forwarded_Proto": "http"}
        status, headers, _ = get(port, "/sign-in/", **forwarded)
        assert (status, "Secure" in headers["Set-Cookie"], "Strict-Transport-Security" in headers) == (200, True, True)
        status, headers, _ = get(port, "/sign-in/", "127.0.0.2", **forwarded)
        assert (status, headers["Location"]) == (301, "https://facts.example/sign-in/")
        get(port, "/sign-in/", "127.0.0.2", **forwarded | {"X_Forwarded_Proto": "https"})

        logs = {}
        for process, missed in ((beat, {"beat"}), (worker, {"beat", "worker"}), (web, None)):
            process.terminate()
            logs[process] = [json.loads(line) for line in process.communicate(timeout=60)[1].splitlines()]
            assert process.returncode == 0
            if missed:
                wait_for_health(port, missed)
    assert [line["client"] for line in logs[web] if line.get("route") == "/sign-in/"] == ["127.0.0.1", "198.51.100.7"]
    assert [line["kind"] for own in logs.values() for line in own if "kind" in line] == ["beat", "worker", "web"]


def test_the_deployment_check_is_clean_with_https_and_mail_and_warns_without_mail(installation):
    installation.environment |= PUBLIC
    clean = installation.run("check", "--deploy", "--fail-level=WARNING")
    assert (clean.returncode, clean.stderr) == (0, "")
    installation.environment["EMAIL_URL"] = ""
    assert "ratifact.W001" in installation.run("check", "--deploy").stderr


@pytest.mark.parametrize(
    ("words", "setting", "named"),
    [
        ("web --workers 0", {}, "--workers"),
        ("web", {"RATIFACT_URL": "facts.example"}, "RATIFACT_URL"),
        ("web", {"RATIFACT_TRUSTED_PROXIES": "*"}, "RATIFACT_TRUSTED_PROXIES"),
        ("verify", {"DATABASE_URL": "localhost/ratifact"}, "DATABASE_URL"),
        ("verify", {"EMAIL_URL": "mail.example:587"}, "EMAIL_URL"),
        ("verify", {"REDIS_URL": "localhost:6379"}, "REDIS_URL"),
        ("worker --model", {}, "RATIFACT_MODEL"),
    ],
)
def test_a_wrong_option_or_setting_is_named(installation, words, setting, named):
    installation.environment |= setting
    done = installation.run(*words.split())
    assert (done.returncode > 0, named in done.stderr, "Traceback" in done.stderr) == (True, True, False)
