"""MCP clients: the official one on each transport, and a quick one through Django's test client."""

import asyncio
import json
import time
from contextlib import asynccontextmanager

import httpx2
from django import test
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from tests.installation import COMMAND

ACCEPT = "application/json, text/event-stream"


def over_stdio(installation, *options, **settings):
    command = StdioServerParameters(command=str(COMMAND), args=["mcp", *options], env=installation.environment)
    return Client(command, **settings)


@asynccontextmanager
async def over_http(url, token, **settings):
    async with (
        httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, trust_env=False, timeout=60) as web,
        Client(streamable_http_client(url, http_client=web), **settings) as client,
    ):
        yield client


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.structured_content


async def until(ask):
    deadline = time.monotonic() + 60
    while not (found := await ask()):
        assert time.monotonic() < deadline
        await asyncio.sleep(0.2)
    return found


class Agent:
    """Each tool is a method, which gives its structured content."""

    def __init__(self, api):
        self.api = api

    def post(self, body, **headers):
        headers = {"Authorization": f"Bearer {self.api.token}", "Accept": ACCEPT} | headers
        return test.Client().post(f"{self.api.root}/mcp", body, "application/json", headers=headers)

    def result(self, tool, **arguments):
        params = {"name": tool, "arguments": arguments}
        return self.post({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}).json()["result"]

    def text(self, tool, **arguments):
        return json.loads(self.result(tool, **arguments)["content"][0]["text"])

    def error(self, tool, **arguments):
        result = self.result(tool, **arguments)
        assert result["isError"], result
        return result["content"][0]["text"]

    def __getattr__(self, tool):
        def call(**arguments):
            result = self.result(tool, **arguments)
            assert not result["isError"], result
            return result["structuredContent"]

        return call


def node(name, *observations, kind="company"):
    return {"name": name, "entityType": kind, "observations": [*observations]}


def relation(start, kind, end):
    return {"from": start, "to": end, "relationType": kind}


def said(text, predicate, value, subject="Atlas", **more):
    return {
        "text": text,
        "claims": [{"subject": subject, "predicate": predicate, "value": value, "quote": text} | more],
    }


ILKA, NORVIK = node("Ilka", "Speaks Polish", "Does not drive", kind="person"), node("Norvik", "Makes valves")
WORKS = relation("Ilka", "works_at", "Norvik")
EMPTY = {"entities": [], "relations": []}
