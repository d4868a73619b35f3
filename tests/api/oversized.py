"""Requests past the stated limits or costly just inside them, and a real server with a cap on its memory."""

import json
import os
import resource
import signal
import socket
import subprocess
import threading
import time
from contextlib import closing, contextmanager, suppress
from functools import cache
from http.client import HTTPResponse

from tests.installation import COMMAND, free_port
from tests.mcp.clients import ACCEPT

MB = 2**20
CAP = 1000 * MB
ROOT = "/api/v1/bases/ops"


def packed(body):
    return json.dumps(body, separators=(",", ":")).encode()


def claim(number=0, **more):
    return {"subject": {"name": f"P{number}"}, "predicate": "tag", "value": "x"} | more


def said(ref="r", **more):
    return {"source": "mail", "ref": ref} | more


def batch(observations):
    return {"observations": observations}


def tool(name, **arguments):
    return {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}}


@cache
def unknown(count):
    return dict.fromkeys(map(str, range(count)), 0)


def nested(around):
    return packed(around).replace(b'"HERE"', b"[" * 4 * MB + b"]" * 4 * MB)


def long_text(quote):
    text = "".join(f"Order P{number} ships from the yard on Monday, as agreed. " for number in range(170_000))
    return said(
        quote[:9] or "unquoted", text=text, claims=[claim(n, value=f"v{n}", quote=quote.format(n)) for n in range(1000)]
    )


# What one observation may not be, with its status and words of the refusal.
OBSERVATIONS = {
    "10 MB and a byte": (lambda: said(text="x" * 10 * MB), 413, "at most 10 MB"),
    "1,001 claims": (lambda: said(claims=[claim()] * 1001), 413, "claims"),
    "a name of 501 characters": (lambda: said(claims=[claim(subject={"name": "n" * 501})]), 422, "subject.name"),
    "a name of 9 MB": (lambda: said(claims=[claim(subject={"name": "n" * 9 * MB})]), 422, "subject.name"),
    "4 million levels": (lambda: nested(said(text="HERE")), 422, "recursion limit"),
    "3 million empty claims": (lambda: said(claims=[{}] * 3 * MB), 413, "claims"),
    "900,000 unknown fields": (lambda: said(**unknown(900_000)), 422, "Unknown field"),
    "a million unknown fields in claims": (lambda: said(claims=[claim(**unknown(1000))] * 1000), 422, "claims[0].0"),
}
# A method, a path, a body and the status.
REFUSED = {
    **{name: ("POST", "/observations", body, status) for name, (body, status, _) in OBSERVATIONS.items()},
    "1,001 observations": ("POST", "/observations/batch", lambda: batch([said()] * 1001), 413),
    "1,000 × 1,000 claims": ("POST", "/observations/batch", lambda: batch([said(claims=[claim()] * 1000)] * 1000), 413),
    "3 million missing fields": ("POST", "/observations/batch", lambda: batch([said(claims=[{}] * 1000)] * 1000), 200),
    "3 million bad names": ("PUT", "", lambda: {"members": [{"email": "a@b.co", "owns": [[]] * 1000}] * 3000}, 422),
    "limit=1001": ("GET", "/facts?limit=1001", lambda: b"", 422),
    "2,000 parameters": ("GET", "/facts?" + "a&" * 2000, lambda: b"", 413),
}
_NODE = {"name": "n", "entityType": "t"}
_DRAWN = {"subject": "P0", "predicate": "tag", "value": "x"}
# A body, the status, and words of the reply.
REFUSED_OVER_MCP = {
    "10 MB and a byte": (lambda: tool("remember", text="x" * 10 * MB), 413, "at most 10 MB"),
    "1,001 claims": (lambda: tool("remember", claims=[_DRAWN] * 1001), 200, "at most 1000 items"),
    "1,001 entities": (lambda: tool("create_entities", entities=[_NODE] * 1001), 200, "entities"),
    "a name of 501 characters": (lambda: tool("remember", text="x", about="n" * 501), 200, "at most 500 characters"),
    "limit=1001": (lambda: tool("recall", query="x", limit=1001), 200, "limit"),
    "4 million levels": (lambda: nested(tool("remember", text="HERE")), 400, "error"),
    "900,000 unknown fields": (lambda: tool("remember", **unknown(900_000)), 200, "Unknown field"),
    "2 million bad notes": (
        lambda: tool("create_entities", entities=[_NODE | {"observations": [None] * 2_000_000}]),
        200,
        "entities[0].observations",
    ),
}
# A path, a body and the status.
COSTLY = {
    "a long text, with 1,000 quotes": ("/observations", lambda: long_text("Order P{}1 ships"), 201),
    "a long text, with 1,000 false quotes": ("/observations", lambda: long_text("Crate P{} sinks"), 201),
    "a long text, with 1,000 unquoted claims": ("/observations", lambda: long_text(""), 201),
    "10 MB of tiny claims": (
        "/observations/batch",
        lambda: batch([said(f"r{n}", claims=[claim(n * 180 + m) for m in range(165)]) for n in range(990)]),
        200,
    ),
}


def as_bytes(body):
    return body if isinstance(body, bytes) else packed(body)


def capped(installation, *words, **options):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP))

    environment = installation.environment | {"OPENBLAS_NUM_THREADS": "1"}  # It reserves memory for each core.
    return subprocess.Popen([COMMAND, *words], env=environment, preexec_fn=cap, start_new_session=True, **options)


class Server:
    def __init__(self, process, port, staff):
        self.process, self.port, self.staff, self.agent = process, port, staff, ""

    def exchange(self, method, path, headers, parts):
        """The reply is read while the body is sent, since a refusal does not wait for its end."""
        head = {"Host": "127.0.0.1", "Accept": ACCEPT, "Content-Type": "application/json"}
        head |= {"Authorization": f"Bearer {self.agent}"} | headers
        lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in head.items()), "", ""]

        def send():
            with suppress(OSError):
                line.sendall("\r\n".join(lines).encode())
                for part in parts:
                    line.sendall(part)

        with socket.create_connection(("127.0.0.1", self.port), timeout=600) as line:
            sender = threading.Thread(target=send)
            sender.start()
            with closing(HTTPResponse(line)) as response:
                response.begin()
                answer = response.status, response.read().decode()
            with suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)
            sender.join()
        return answer

    def send(self, method, path, body=b"", *, token=""):
        body, token = as_bytes(body), token or (self.staff if method == "PUT" else self.agent)
        headers = {"Content-Length": len(body), "Authorization": f"Bearer {token}"}
        return self.exchange(method, ROOT + path, headers, [body])

    def send_chunked(self, path, parts, **headers):
        framed = (b"%x\r\n%s\r\n" % (len(part), part) for part in [*parts, b""])
        return self.exchange("POST", path, {"Transfer-Encoding": "chunked"} | headers, framed)


@contextmanager
def capped_server(installation):
    staff, port = installation.run("token", "--staff", "staff@example.com").stdout.strip(), free_port()
    with capped(installation, "web", "--port", str(port), "--workers", "1") as process:
        try:
            server, deadline = Server(process, port, staff), time.monotonic() + 120
            while not _is_up(server):
                assert time.monotonic() < deadline and process.poll() is None
                time.sleep(0.1)
            server.send("PUT", "", {"sources": [{"key": "mail"}], "predicates": [{"name": "tag", "many": True}]})
            issued = server.send("POST", "/tokens", {"agent": "scribe", "sources": ["mail"]}, token=staff)
            server.agent = json.loads(issued[1])["token"]
            yield server
        finally:
            os.killpg(process.pid, signal.SIGKILL)


def _is_up(server):
    with suppress(ConnectionError):
        return server.exchange("GET", "/healthz", {}, [])
