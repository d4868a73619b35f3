"""Each stated limit, against real processes whose memory is capped. `benchmarks.limits` has the times."""

import json
import subprocess

import pytest

from tests.api import oversized
from tests.api.oversized import MB, ROOT, as_bytes, capped, capped_server, claim, packed, said
from tests.installation import Installation, own_database


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    with own_database() as url:
        yield Installation(tmp_path_factory.mktemp("limits"), url)


@pytest.fixture(scope="module")
def server(installation):
    with capped_server(installation) as running:
        yield running


def newest_entry(server):
    status, page = server.send("GET", "/ledger?limit=1", token=server.staff)
    assert status == 200
    return json.loads(page)["items"]


@pytest.fixture
def unchanged(server):
    before = newest_entry(server)
    yield
    assert newest_entry(server) == before


@pytest.mark.parametrize("name", oversized.REFUSED)
def test_the_api_refuses(server, unchanged, name):
    method, path, body, expected = oversized.REFUSED[name]
    status, reply = server.send(method, path, body())
    assert (status, '"error"' in reply, len(reply) < MB) == (expected, True, True)


@pytest.mark.parametrize("name", oversized.REFUSED_OVER_MCP)
def test_mcp_refuses(server, unchanged, name):
    body, expected, words = oversized.REFUSED_OVER_MCP[name]
    status, reply = server.send("POST", "/mcp", body())
    assert (status, words in reply, len(reply) < 2000) == (expected, True, True), reply[:500]
    assert status != 200 or json.loads(reply)["result"]["isError"]


@pytest.mark.parametrize("path", [f"{ROOT}/observations", f"{ROOT}/mcp", f"{ROOT}/mail", "/sign-in/"])
def test_a_body_is_refused_before_its_end_whatever_length_it_declares(server, unchanged, path):
    form = {"Content-Type": "multipart/form-data; boundary=b"} if path == "/sign-in/" else {}
    assert server.send_chunked(path, [b" " * MB] * 2000, **form)[0] == 413
    assert server.exchange("POST", path, {"Content-Length": 10**12} | form, [b"{}"])[0] == 413


def test_nothing_is_read_past_the_declared_length(server, unchanged):
    body = packed(said(text="x" * 11 * MB))
    assert server.exchange("POST", f"{ROOT}/observations", {"Content-Length": 100}, [body])[0] == 422


def test_a_chunked_body_within_the_limit_is_taken(server):
    body = packed(said("chunked", claims=[claim()])).ljust(10 * MB)
    assert server.send_chunked(f"{ROOT}/observations", [body[:9], body[9:MB], body[MB:]])[0] == 201
    assert server.send_chunked(f"{ROOT}/observations", [body, b" "])[0] == 413


def test_load_refuses_each_row_and_takes_the_next(installation):
    with (installation.folder / "rows.jsonl").open("wb") as file:
        file.writelines(as_bytes(body()) + b"\n" for body, _, _ in oversized.OBSERVATIONS.values())
        file.write(packed(said("good", claims=[claim()])))
    with capped(installation, "load", "loaded", file.name, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        told, complaints = (output.decode() for output in process.communicate(timeout=600))
    assert f"1 recorded, 0 already loaded, {len(oversized.OBSERVATIONS)} refused" in told
    lines = dict(line.partition(", line ")[2].split(": ", 1) for line in complaints.splitlines() if ", line " in line)
    for number, (_, _, words) in enumerate(oversized.OBSERVATIONS.values(), 1):
        assert words in lines[str(number)]
