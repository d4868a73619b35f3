"""A chat completions endpoint on loopback that answers by script. It proves plumbing, never a model's quality."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from governance.adjudication import exam_paper

_WORDS = {"merge": "same", "keep": "different", "unsure": "unsure"}
EXAM_ANSWERS = {one.case.left.names[0]: _WORDS[one.right] for one in (*exam_paper.BATCH, exam_paper.SECOND_LOOK)}


@dataclass
class Request:
    body: dict
    headers: dict

    @property
    def data(self):
        """What follows the fixed part of the prompt."""
        return json.loads(self.body["messages"][1]["content"])

    @property
    def pairs(self):
        return self.data.get("pairs") or [self.data["pair"]]

    @property
    def kind(self):
        if "text" in self.data:
            return "extraction"
        if self.pairs[0]["left"]["names"][0] in EXAM_ANSWERS:
            return "exam"
        return "batch" if "pairs" in self.data else "second_look"

    @property
    def tool_results(self):
        return [json.loads(one["content"]) for one in self.body["messages"] if one["role"] == "tool"]


@dataclass
class Reply:
    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)


def says(content, finish_reason="stop", **more):
    message = {"role": "assistant", "content": json.dumps(content) if isinstance(content, dict) else content, **more}
    usage = {"prompt_tokens": 100, "completion_tokens": 10}
    return Reply({"choices": [{"index": 0, "finish_reason": finish_reason, "message": message}], "usage": usage})


def calls(*lookups):
    """Each is a tool's name and its arguments."""
    functions = [{"name": name, "arguments": json.dumps(arguments)} for name, arguments in lookups]
    tool_calls = [{"id": f"call-{n}", "type": "function", "function": one} for n, one in enumerate(functions)]
    return says(None, "tool_calls", tool_calls=tool_calls)


def fails(status, message="Something went wrong.", headers=()):
    return Reply({"error": {"message": message}}, status, dict(headers))


def verdict(word, confidence=0.95, **more):
    return {"verdict": word, "confidence": confidence, "reason": f"The script says {word}.", **more}


def verdicts(request, word_for, confidence=0.95):
    """What a batch or a second look asks for. `word_for` is a verdict, or gives one for a pair."""
    given = [verdict(word_for(pair) if callable(word_for) else word_for, confidence) for pair in request.pairs]
    if "pairs" not in request.data:
        return given[0]
    return {"verdicts": [one | {"id": pair["id"]} for one, pair in zip(given, request.pairs, strict=True)]}


def judges(word_for, confidence=0.95):
    return lambda request: says(verdicts(request, word_for, confidence))


def found(subject, predicate, value, quote, **more):
    return {"subject": subject, "predicate": predicate, "value": value, "quote": quote, **more}


def extracts(*claims):
    return lambda _: says({"claims": claims})


def right_answer(pair):
    return EXAM_ANSWERS[pair["left"]["names"][0]]


class Scripted:
    """`scripts` answer each kind of request. At first it passes the exam, is unsure, and finds nothing."""

    def __init__(self, url):
        self.url, self.requests = url, []
        self.scripts = {"exam": judges(right_answer), "batch": judges("unsure"), "second_look": judges("unsure")}
        self.scripts["extraction"] = extracts()

    def always(self, script):
        self.scripts = dict.fromkeys(self.scripts, script)

    def got(self, kind):
        return [request for request in self.requests if request.kind == kind]

    def environment(self):
        return {"RATIFACT_MODEL": "scripted", "OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": ""}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = Request(json.loads(self.rfile.read(int(self.headers["Content-Length"]))), dict(self.headers))
        self.server.model.requests.append(request)
        reply = self.server.model.scripts[request.kind](request)
        body = (reply.body if isinstance(reply.body, str) else json.dumps(reply.body)).encode()
        with suppress(OSError):  # The caller may have given up.
            self.send_response(reply.status)
            for name, value in {
                "Content-Type": "application/json",
                "Content-Length": len(body),
                **reply.headers,
            }.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def scripted_endpoint(host="127.0.0.1"):
    with ThreadingHTTPServer((host, 0), _Handler) as server:
        server.model = Scripted(f"http://{host}:{server.server_address[1]}/v1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server.model
        finally:
            server.shutdown()
