"""The official client against the real processes."""

import asyncio
import json
import re
import subprocess
from contextlib import AsyncExitStack
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from tests.commands import test_serve as web
from tests.installation import COMMAND
from tests.mcp.clients import call, node, over_http, over_stdio, relation, said

HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}


async def use_every_tool(client, name):
    used = set()

    async def use(tool, **arguments):
        used.add(tool)
        return await call(client, tool, **arguments)

    await use("remember", **said(f"Ilka leads {name}.", "lead", "Ilka", name, value_type="person"))
    fact = (await use("recall", query=name))["facts"][0]
    assert (await use("fact_evidence", fact=fact["id"]))["rule"] == "owner"
    assert (await use("history", entity=name))["facts"] == (await use("neighbours", entity=name))["facts"] == [fact]
    await use("record_answer", text="Ilka does.", facts=[fact["id"]])
    assert (await use("list_recalls"))["recalls"] == []
    link = relation("Tolv", "supplies", name)
    await use("create_entities", entities=[node("Tolv")])
    await use("create_relations", relations=[link])
    await use("add_observations", observations=[{"entityName": "Tolv", "contents": ["Ships by rail"]}])
    for found in (await use("open_nodes", names=["Tolv"]), await use("search_nodes", query="rail")):
        assert (found["entities"], found["relations"]) == ([node("Tolv", "Ships by rail")], [link])
    await use("delete_observations", deletions=[{"entityName": "Tolv", "observations": ["Ships by rail"]}])
    await use("delete_relations", relations=[link])
    await use("delete_entities", entityNames=["Tolv"])
    assert "unconfirmed" not in await use("read_graph")
    assert (await client.call_tool("remember", {})).is_error
    assert used == {tool.name for tool in (await client.list_tools()).tools}


def test_two_processes_share_a_fresh_home_and_lose_nothing(installation):
    both = asyncio.Barrier(2)

    async def write(first):
        async with over_stdio(installation) as client:
            await both.wait()
            await asyncio.gather(
                *(call(client, "remember", text=f"Rule {first + n} holds.", about="Norvik") for n in range(10)),
                *(call(client, "create_entities", entities=[node("Tolv", "Is new")]) for _ in range(3)),
            )
            await both.wait()

    async def story():
        await asyncio.gather(write(0), write(10))
        async with over_stdio(installation, mode="legacy") as client:
            graph = await call(client, "read_graph")
            notes = {one["name"]: sorted(one["observations"]) for one in graph["entities"]}
            assert len(graph["entities"]) == 2
            assert notes == {"Norvik": sorted(f"Rule {n} holds." for n in range(20)), "Tolv": ["Is new"]}
            assert len((await call(client, "recall", query="Tolv"))["unconfirmed"]) == 2

    asyncio.run(story())
    assert [path for path in (installation.folder / "home").glob("broker/**/*") if path.is_file()] == []
    assert installation.run("verify").returncode == 0


def sign_up(link):
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    secret = re.search(r'csrfmiddlewaretoken" value="(\w+)', browser.open(link).read().decode())[1]
    form = {"csrfmiddlewaretoken": secret, "email": "me@example.com"}
    browser.open(link, urlencode(form | dict.fromkeys(("new_password1", "new_password2"), "lantern-quay-71")).encode())
    return browser


def test_both_transports_beside_a_server_and_the_way_to_review(installation):
    async def story():
        async with AsyncExitStack() as stack:
            local = await stack.enter_async_context(over_stdio(installation))
            await use_every_tool(local, "Atlas")
            assert "10 MB" in (await local.call_tool("remember", {"text": "x" * 11 * 2**20})).content[0].text
            receipt = await call(local, "remember", text="Maybe we should avoid Mondays?")
            assert re.search(f"RATIFACT_HOME={installation.folder}/home \\S+ratifact serve", receipt["review"])

            _, url, welcome = stack.enter_context(web.serving(installation))
            browser = sign_up(re.search(r"http\S+/first-run/\S+", welcome)[0])
            assert "avoid Mondays" in browser.open(f"{url}/review/memory/").read().decode()

            base = f"{url}/api/v1/bases/memory"
            staff = installation.run("token", "--staff", "me@example.com").stdout.strip()
            [card] = web.call(f"{base}/review", staff)["items"]
            web.call(f"{base}/review/{card['id']}", staff, "POST", {"option": "accept"})
            assert (await call(local, "recall", query="Mondays"))["facts"][0]["rule"] == "person"

            grant = {"agent": "remote", "sources": ["memory"], "speaks_for": "owner@localhost"}
            token = web.call(f"{base}/tokens", staff, "POST", grant)
            for mode, name in (("auto", "Borealis"), ("legacy", "Cinder")):
                async with over_http(f"{base}/mcp", token["token"], mode=mode) as remote:
                    await use_every_tool(remote, name)

            entries = web.call(f"{base}/ledger?limit=1000", staff)["items"]
            assert [entry["action"] for entry in entries if entry["actor"]["kind"] == "person"] == [
                "issue_token",
                "answer",
            ]
            web.call(base, staff, "PUT", {"members": [{"email": "owner@localhost", "owns": []}]})
            assert "review" in await call(local, "remember", text="Always ship by rail.")

    asyncio.run(story())


def test_standard_output_holds_only_the_protocol(installation):
    """The breaker's and the daily mail go to the console unless EMAIL_URL is set."""
    queue_mail = (
        "from governance.change import GATE, locked; from governance.mail import mail_editors\n"
        "with locked(1, GATE) as change: mail_editors(change, lambda: ('Hello', 'A mail that waits'))"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([COMMAND, "mcp"], env=installation.environment, text=True, **pipes) as server:
        print(
            json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": HELLO}),
            file=server.stdin,
            flush=True,
        )
        assert json.loads(server.stdout.readline())["result"]["serverInfo"]["name"] == "ratifact"
        assert installation.run("shell", "-c", queue_mail).returncode == 0
        assert any("A mail that waits" in line for line in server.stderr)
        assert (server.communicate()[0], server.returncode) == ("", 0)


def test_calls_run_in_order_and_are_answered_though_the_input_has_closed(installation):
    link = relation("Tolv", "supplies", "Atlas")
    calls = [
        ("create_entities", {"entities": [node("Tolv", *(f"Note {n}" for n in range(100))), node("Atlas")]}),
        ("create_relations", {"relations": [link]}),
        ("open_nodes", {"names": ["Atlas"]}),
        ("read_graph", {}),
    ]
    messages = [
        {"id": "hello", "method": "initialize", "params": HELLO},
        {"method": "notifications/initialized"},
        *(
            {"id": n, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
            for n, (tool, arguments) in enumerate(calls)
        ),
        {"method": "notifications/cancelled", "params": {"requestId": 3}},
        {"id": "unknown", "method": "no/such"},
    ]
    lines = "".join(json.dumps({"jsonrpc": "2.0"} | one) + "\n" for one in messages) + "not JSON\n"
    done = subprocess.run(
        [COMMAND, "mcp"], env=installation.environment, input=lines, text=True, capture_output=True, timeout=120
    )
    replies = {one["id"]: one for one in map(json.loads, done.stdout.splitlines())}
    assert (done.returncode, "error" in replies["unknown"]) == (0, True)
    assert replies[2]["result"]["structuredContent"]["relations"] == [link]
