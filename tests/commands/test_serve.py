"""The real processes: web server, worker, beat and broker."""

import json
import os
import re
import signal
import time
from contextlib import contextmanager, suppress
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest

from tests.installation import free_port


@contextmanager
def serving(installation, *options):
    """Gives the process, its address, and what it printed when it was ready."""
    port = free_port()
    with installation.start("serve", "--port", str(port), *options) as server:
        try:
            welcome = ""
            while "/first-run/" not in welcome:
                line = server.stdout.readline()
                assert line, server.stderr.read()
                welcome += line
            yield server, f"http://127.0.0.1:{port}", welcome
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)


def call(url, token, method="GET", body=None):
    request = Request(url, body and json.dumps(body).encode(), {"Authorization": f"Bearer {token}"}, method=method)
    with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
        return json.load(response)


def test_the_demo_shows_each_rule_and_card_and_stops_cleanly(installation):
    with serving(installation, "--demo") as (server, url, welcome):
        browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        page = browser.open(re.search(r"http\S+/sign-in/\S+", welcome)[0]).read().decode()
        assert "fictional" in page
        assert "PO-1057" in page
        for path in ("/review/demo/", "/admin/", "/api/v1/docs"):
            assets = re.findall(r'"(/static/[^"]+)"', browser.open(url + path).read().decode())
            assert {browser.open(url + asset).status for asset in assets} == {200}

        facts = call(f"{url}/api/v1/bases/demo/facts", re.search(r"Bearer (\S+)'", welcome)[1])["items"]
        assert {fact["rule"] for fact in facts} == {"owner", "settled", "corroborated", "person", "standing_rule"}
        staff = installation.run("token", "--staff", "staff@example.com").stdout.strip()
        cards = call(f"{url}/api/v1/bases/demo/review", staff)["items"]
        assert {card["kind"] for card in cards} == {"claim", "conflict", "cardinality", "duplicate", "rule"}
        assert "two values of ceo" in page
        assert "two entities named “Ilka Verrowdale”" in page
        decisions = call(f"{url}/api/v1/bases/demo/decisions", staff)["items"]
        assert ("merge", "applied") in {(decision["action"], decision["status"]) for decision in decisions}

        assert "Cannot listen" in installation.run("serve", "--port", url.rpartition(":")[2]).stderr
        server.terminate()
        assert server.wait(20) == 0
        with pytest.raises(ProcessLookupError):
            # The web server's own helper process ends a moment after it does.
            for _ in range(200):
                os.killpg(server.pid, 0)
                time.sleep(0.1)
    with serving(installation, "--demo") as (_, url, _):
        assert call(f"{url}/api/v1/bases/demo/review", staff)["items"] == cards


def test_the_worker_finishes_a_job_that_a_kill_interrupted(installation):
    first, second = (installation.start("token", "--staff", f"{name}@example.com") for name in ("one", "two"))
    staff = first.communicate()[0].strip()
    assert (second.communicate()[1], first.returncode) == ("", 0)
    rows = (
        {"source": "site", "ref": n, "subject": f"PO-{n}", "predicate": "city", "value": "Graz"} for n in range(3000)
    )
    (installation.folder / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert installation.run("load", "orders", "rows.jsonl").returncode == 0
    with serving(installation) as (_, url, _):
        call(f"{url}/api/v1/bases/orders", staff, "PUT", {"sources": [{"key": "site", "settles": ["city"]}]})
        assert call(f"{url}/api/v1/bases/orders/status", staff)["busy"]
    with serving(installation) as (_, url, _):
        deadline = time.monotonic() + 90
        while (status := call(f"{url}/api/v1/bases/orders/status", staff))["busy"] and time.monotonic() < deadline:
            time.sleep(0.2)
    assert (status["busy"], status["cards"]) == (False, 0)
    assert installation.run("verify").returncode == 0


def test_it_listens_beyond_loopback_only_with_a_public_address(installation):
    assert "RATIFACT_URL" in installation.run("serve", "--host", "0.0.0.0").stderr
