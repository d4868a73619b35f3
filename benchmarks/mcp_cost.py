"""An MCP call against the same call of the HTTP API: `python -m benchmarks.mcp_cost [--calls N]`.

The ways in take turns on one base. Each client only sends JSON and reads the reply, so the times are the servers'.
"""

import argparse
import json
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import contextmanager
from http.client import HTTPConnection
from statistics import median
from urllib.parse import urlencode

from benchmarks.stage import ROOT, stage
from benchmarks.workloads import OWNER

OLD, NEW = "2025-11-25", "2026-07-28"
ENVELOPE = {"io.modelcontextprotocol/protocolVersion": NEW, "io.modelcontextprotocol/clientCapabilities": {}}
WARM_UP = 20


def request(tool, arguments, version):
    params = {"name": tool, "arguments": arguments} | ({"_meta": ENVELOPE} if version == NEW else {})
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}).encode()


def content(reply):
    return json.loads(reply)["result"]["structuredContent"]


def api(scene, path, token):
    def call(tool, arguments):
        if tool == "recall":
            query = urlencode({"q": arguments["query"], "limit": 10})
            return json.loads(scene.call("GET", f"{path}/search?{query}", token))
        claims = [claim | {"subject": {"name": claim["subject"]}} for claim in arguments["claims"]]
        said = arguments | {"source": "talk", "ref": arguments["text"], "author": OWNER, "claims": claims}
        return json.loads(scene.call("POST", f"{path}/observations", token, said))

    return call


def headers_for(tool, token, version):
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json", "MCP-Protocol-Version": version}
    return headers | {"Accept": "application/json, text/event-stream", "Mcp-Method": "tools/call", "Mcp-Name": tool}


def over_http(scene, path, token, version):
    web = HTTPConnection("127.0.0.1", scene.port)

    def call(tool, arguments):
        web.request("POST", f"{path}/mcp", request(tool, arguments, version), headers_for(tool, token, version))
        return content(web.getresponse().read())

    return call


@contextmanager
def over_stdio(slug):
    def call(tool, arguments):
        server.stdin.write(request(tool, arguments, NEW) + b"\n")
        server.stdin.flush()
        return content(server.stdout.readline())

    command = [sys.executable, ROOT / "manage.py", "mcp", "--base", slug, "--email", OWNER]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        yield call


def speaking_for_the_owner(scene, path):
    grant = {"agent": "bench", "sources": ["talk"], "speaks_for": OWNER}
    return json.loads(scene.call("POST", f"{path}/tokens", scene.staff, grant))["token"]


def measure(ways, calls):
    times = defaultdict(list)
    for tool in ("remember", "recall"):
        for number in range(WARM_UP + calls):
            for position, (way, call) in enumerate(ways.items()):
                order = f"PO-{number}{position}"
                text = f"The budget for {order} is {1000 + number}."
                claim = {"subject": order, "predicate": "budget", "value": 1000 + number, "quote": text}
                start = time.perf_counter()
                reply = call(tool, {"text": text, "claims": [claim]} if tool == "remember" else {"query": order})
                times[tool, way].append(time.perf_counter() - start)
                assert "'rule': 'owner'" in str(reply), reply
        time.sleep(3)  # The search index catches up.
    return {key: median(taken[WARM_UP:]) for key, taken in times.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=300)
    calls = parser.parse_args().calls
    with stage() as scene:
        slug, path, *_ = scene.new_base()
        token = speaking_for_the_owner(scene, path)
        with over_stdio(slug) as stdio:
            ways = {"standard input": stdio, "API": api(scene, path, token)}
            ways |= {f"HTTP, {version}": over_http(scene, path, token, version) for version in (NEW, OLD)}
            medians = measure(ways, calls)
    print("| Call | By | Median | Against the API (target: 1.5) |\n| --- | --- | --- | --- |")
    for (tool, way), taken in medians.items():
        print(f"| {tool} | {way} | {taken * 1000:.1f} ms | {taken / medians[tool, 'API']:.2f} |")
