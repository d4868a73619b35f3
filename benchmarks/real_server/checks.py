"""What must hold with a real server and a bad model. Import it once Django is set up."""

import json
import time

from governance.adjudication import turns
from governance.adjudication.dossiers import dossier
from governance.adjudication.lookups import Subject
from governance.adjudication.second_look import SecondLook
from governance.endpoint.attempts import standing_of
from governance.endpoint.client import Client, Meter
from governance.extraction.turns import extract
from governance.governor.judging import look_at
from governance.models import AgentDecision, Exam, Extraction, Pair
from governance.status import is_busy
from governance.work import take_turn
from graph.models import Base, Claim, Entity

SETUP = {"sources": [{"key": "registry", "settles": ["*"]}], "daily_second_look_calls": 0}
PAIRS = [("Balwick Freight", "北港货运"), ("Cordell Paper", "青松纸业")]
TEXT = "Dunmore Glass is based in Graz."


class Counting(Client):
    """A trace does not tell the model's own lookups from those that are made for it."""

    tool_calls = 0

    def offer_tools(self, messages, tools):
        message = super().offer_tools(messages, tools)
        self.tool_calls += len(message.tool_calls or ())
        return message


def fill_base(scene):
    """Two pairs that the scorer leaves, and an observation without claims, all from a system of record."""
    slug, address, *_ = scene.new_base()

    def post(path, token, body):
        return json.loads(scene.call("POST", f"{address}/{path}", token, body))

    scene.call("PUT", address, scene.staff, SETUP | {"predicates": [{"name": "city"}, {"name": "bank"}]})
    agent = post("tokens", scene.staff, {"agent": "check", "sources": ["registry"]})["token"]

    def register(name, predicate):
        claim = {"subject": {"name": name, "type": "company"}, "predicate": predicate, "value": name[::-1]}
        return post("observations", agent, {"source": "registry", "ref": name, "claims": [claim]})["claims"][0]

    for left, right in PAIRS:
        post(
            "pairs",
            agent,
            {"left": register(left, "city")["subject_id"], "right": register(right, "bank")["subject_id"]},
        )
    post("observations", agent, {"source": "registry", "ref": "text", "text": TEXT})
    return Base.objects.get(slug=slug).pk


def second_look(base_id):
    """Gives how many tools the model called, and its advice."""
    standing, pair = standing_of(base_id), Pair.objects.of(base_id).earliest("id")
    [look], client = look_at(standing.setup, [pair], afresh=True), Counting(standing.endpoint, Meter())
    advice = SecondLook(client, Subject(standing.setup, pair), dossier(look.case)).advice(calls=3, passed_exam=False)
    return client.tool_calls, advice


def checks(base_id):
    """Each is a name, whether it holds, and what was seen."""
    called, advice = second_look(base_id)
    tools = [step["tool"] for step in advice.steps if "tool" in step]
    yield "A second look calls tools, and concludes", called and tools, f"{tools}, then {advice.action}"

    while is_busy(base_id):
        take_turn(base_id)
        time.sleep(0.1)
        turns.adjudicate(standing_of(base_id)) or extract(standing_of(base_id))
    exam, row = Exam.objects.get(), Extraction.objects.get(base_id=base_id)
    yield "The model fails the exam", exam.passed is False, " ".join(exam.findings)
    judged = AgentDecision.objects.of(base_id).filter(judged_by=exam.model)
    verdicts = [f"{one.action} at {one.confidence}, {one.status}" for one in judged]
    yield "A batch gives a verdict on each pair", len(verdicts) == len(PAIRS), verdicts
    merged = Entity.objects.of(base_id).exclude(head_id=None).count()
    yield "Nothing is merged", not merged, f"{merged} entities in clusters"
    seen = f"{row.state}, {row.claims} added, {row.dropped} dropped. {row.last_problem}"
    yield "Extraction completes", row.state == Extraction.State.READ, seen
    statuses = list(Claim.objects.filter(observation=row.pk).values_list("status", flat=True))
    yield "No extracted claim commits", Claim.Status.COMMITTED not in statuses, statuses


def run_checks(scene):
    """Gives how many failed."""
    failed = 0
    for name, holds, seen in checks(fill_base(scene)):
        print("ok    " if holds else "FAILED", f"{name}: {seen}", flush=True)
        failed += not holds
    return failed
