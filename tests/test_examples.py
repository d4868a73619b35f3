"""Runs the docs' examples as they are written, against a real server. Only its address is replaced."""

import asyncio
import json
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from tests.commands import test_serve as web
from tests.installation import COMMAND, Installation, own_database
from tests.intake.letters import answer, letter
from tests.mcp.clients import call, node, over_http

ROOT = Path(__file__).parent.parent


class Reader:
    """Someone with a shell, a running server and the base `orders`."""

    def __init__(self, installation, url):
        self.folder, self.url = installation.folder, url
        self.staff = installation.run("token", "--staff", "you@example.com").stdout.strip()
        self.ask("orders", "PUT", {"sources": [{"key": "mail"}]})
        agent = self.ask("orders/tokens", "POST", {"agent": "postman", "sources": ["mail"]})["token"]
        self.environment = installation.environment | {
            "PATH": f"{Path(COMMAND).parent}:{installation.environment['PATH']}",
            "no_proxy": "127.0.0.1",
            "AGENT_TOKEN": agent,
            "SIGNING_SECRET": "s" * 32,
            **dict.fromkeys(("ADMIN_TOKEN", "TOKEN"), self.staff),
        }

    def ask(self, path, *request):
        return web.call(f"{self.url}/api/v1/bases/{path}", self.staff, *request)

    def examples(self, page, language):
        blocks = re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
        return [textwrap.dedent(block).replace("http://127.0.0.1:8000", self.url) for block in blocks]

    def run(self, *command):
        done = subprocess.run(
            command, cwd=self.folder, env=self.environment, capture_output=True, text=True, timeout=120
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def shell(self, script):
        """A refused request fails it."""
        return self.run("bash", "-eu", "-c", 'curl() { command curl -sS --fail-with-body "$@"; }\n' + script)


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    with own_database() as database:
        installation = Installation(tmp_path_factory.mktemp("reader"), database)
        with web.serving(installation) as (_, url, _):
            yield Reader(installation, url)


async def result_of(connecting, tool, **arguments):
    async with connecting as client:
        return await call(client, tool, **arguments)


def test_the_readmes_first_fact(reader):
    [example] = [script for script in reader.examples("README.md", "sh") if "orders.jsonl" in script]
    output = reader.shell(example)
    assert '"value":"Graz"' in output
    assert '"value":"Linz"' not in output


def test_the_api_and_agents_pages(reader):
    [first], [curl] = reader.examples("docs/api.md", "sh"), reader.examples("docs/agents.md", "sh")
    *_, facts, address, token = reader.shell(first + 'printf "\n$API\n$AGENT"').splitlines()
    assert '"value":"2026-10-06"' in facts
    reader.environment |= {"API": address, "AGENT": token}
    printed = [reader.run(sys.executable, "-c", script) for script in reader.examples("docs/agents.md", "python")]
    assert printed == ["The owner of this predicate said it.\n", "We never deploy on Fridays.\n"]
    found = json.loads(reader.shell(curl))["result"]["structuredContent"]
    assert found["facts"][0]["value"] == "2026-10-09"

    [settings] = reader.examples("docs/agents.md", "json")
    [server] = json.loads(settings.replace("TOKEN", token))["mcpServers"].values()
    client = over_http(server["url"], server["headers"]["Authorization"].removeprefix("Bearer "))
    assert asyncio.run(result_of(client, "recall", query="PO-1043")) == found


def test_the_mcp_page(reader):
    remembered = node("Tolv", "Ships by rail")
    (reader.folder / "memory.jsonl").write_text(json.dumps({"type": "entity", **remembered}))
    [importing], [settings] = reader.examples("docs/mcp.md", "sh"), reader.examples("docs/mcp.md", "json")
    assert json.loads(reader.shell(importing))["claims"] == 2
    client = Client(StdioServerParameters(**json.loads(settings)["mcpServers"]["memory"], env=reader.environment))
    assert remembered in asyncio.run(result_of(client, "read_graph"))["entities"]


@pytest.mark.parametrize("service", ["github", "slack"])
def test_the_webhook_pages(reader, service):
    [example] = reader.examples(f"docs/{service}.md", "sh")
    assert json.loads(reader.shell(example))["service"] == service
    for setup in reader.examples(f"docs/{service}.md", "json"):
        assert reader.ask("orders", "PUT", json.loads(setup))["members"][0]["handles"]


def test_the_mail_page(reader):
    (reader.folder / "inbox.mbox").write_bytes(b"From sales Sat Mar  1 12:00:30 2025\n" + letter("It ships today.\n"))
    (reader.folder / "notice.eml").write_bytes(letter("It has left.", Message_ID="<m3@norvik.example>"))
    (reader.folder / "reply.eml").write_bytes(answer("Thank you."))
    [example] = reader.examples("docs/mail.md", "sh")
    output = reader.shell(example)
    assert "2 recorded" in output
    assert "Thank you." in output


def test_the_loading_page(reader):
    [row], [sheet] = (reader.examples("docs/loading.md", language) for language in ("json", "csv"))
    (reader.folder / "row.jsonl").write_text(row)
    (reader.folder / "orders.csv").write_text(sheet)
    assert "4 recorded" in reader.shell("ratifact load examples row.jsonl orders.csv")
    [upload] = [script for script in reader.examples("docs/loading.md", "sh") if "curl" in script]
    assert json.loads(reader.shell(upload))["to_record"] == 3
