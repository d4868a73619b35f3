import json

import pytest
from django.test import Client

from tests.mcp.clients import Agent
from tests.world import Api, World

LIST = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}


def test_it_takes_the_apis_tokens(world, agent):
    anonymous = Client().post(f"{agent.api.root}/mcp")
    assert (anonymous.status_code, anonymous["WWW-Authenticate"]) == (401, "Bearer")
    assert Agent(Api(world.slug, "wrong")).post(LIST).status_code == 401
    assert Agent(Api(world.slug, World().agent.token)).post(LIST).status_code == 404
    assert agent.post(LIST).status_code == 200


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "https://elsewhere.example"}, 403),
        ({"Origin": "http://localhost.elsewhere.example:80"}, 403),
        ({"Origin": "http://127.0.0.1:8000"}, 200),
        ({"Host": "elsewhere.example"}, 400),
        ({"MCP-Protocol-Version": "1900-01-01"}, 400),
        ({"MCP-Protocol-Version": "2025-06-18"}, 200),
        ({"Accept": "text/html"}, 406),
    ],
)
def test_it_keeps_the_transports_rules(agent, headers, status):
    assert agent.post(LIST, **headers).status_code == status


def test_it_keeps_no_session_and_opens_no_stream(agent):
    assert "Mcp-Session-Id" not in agent.post(LIST)
    assert agent.post({"jsonrpc": "2.0", "method": "notifications/initialized"}).status_code == 202
    assert {agent.api.send(method, "/mcp").status_code for method in ("GET", "DELETE")} == {405}
    meta = {"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}}
    listen = LIST | {"method": "subscriptions/listen", "params": {"_meta": meta, "notifications": {}}}
    headers = {"MCP-Protocol-Version": "2026-07-28", "Mcp-Method": "subscriptions/listen"}
    assert agent.post(listen, **headers).status_code == 404


def test_bad_requests_are_refused(agent):
    assert agent.post("x" * (10 * 2**20 + 1)).status_code == 413
    assert {agent.post(body).status_code for body in ("{", "[" * 100_000, json.dumps([LIST, LIST]))} == {400}
    unknown = agent.post(LIST | {"method": "tools/call", "params": {"name": "accept_card"}})
    assert unknown.json()["error"]["message"] == "Unknown tool: accept_card"


def test_schemas_need_nothing_resolved(agent):
    listing = agent.post(LIST)
    assert len(listing.json()["result"]["tools"]) == 16
    assert not [word for word in (b"$ref", b"$defs", b'"null"') if word in listing.content]
