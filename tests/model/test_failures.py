import json
import time
from datetime import datetime, timedelta
from email.utils import format_datetime

import pytest
from django.utils import timezone

from governance.models import AgentDecision, Exam, ModelOutage
from tests.installation import free_port
from tests.model.conftest import KEY
from tests.scripted import Reply, fails, judges, says, verdicts


def same(request):
    return verdicts(request, "same")


def changed(**fields):
    return lambda request: says({"verdicts": [one | fields for one in same(request)["verdicts"]]})


FAILURES = {
    "rate limit": (lambda _: fails(429), "rate limit"),
    "server error": (lambda _: fails(503, f"Upstream refused {KEY}"), "HTTP 503"),
    "wrong key": (lambda _: fails(401, f"Incorrect key: {KEY}"), "OPENAI_API_KEY"),
    "wrong model": (lambda _: fails(404), "RATIFACT_MODEL"),
    "rejected": (lambda _: fails(400), "HTTP 400"),
    "a web page": (lambda _: Reply("<html>Welcome</html>"), "no chat completion"),
    "no choices": (lambda _: Reply({"choices": []}), "no chat completion"),
    "refusal": (lambda _: says(None, refusal="I cannot."), "refused to answer"),
    "filtered": (lambda request: says(same(request), "content_filter"), "refused to answer"),
    "cut off": (lambda request: says(same(request), "length"), "cut off"),
    "prose": (lambda _: says("They are the same."), "not the JSON"),
    "only thinking": (lambda request: says(f"<think>{json.dumps(same(request))}"), "not the JSON"),
    "per cent": (changed(confidence=95), "not the JSON"),
    "unknown id": (changed(id="1"), "no verdict"),
    "repeated id": (lambda request: says({"verdicts": same(request)["verdicts"] * 2}), "no verdict"),
}


@pytest.mark.parametrize(("script", "problem"), FAILURES.values(), ids=FAILURES)
def test_a_failure_merges_nothing_shows_and_passes(world, model, caplog, script, problem):
    pair, model.scripts["batch"] = world.hard_pair(), script
    world.consult()
    status = world.status()
    assert problem in status["model"]["problem"]
    assert (status["busy"], world.joined(*pair), world.latest(pair)["waits_for"]) == (False, False, "retry")
    assert (len(world.cards(today=True)), status["model"]["calls"]["model"]["spent"]) == (1, len(model.requests))
    stored = [list(table.objects.values()) for table in (AgentDecision, Exam, ModelOutage)]
    assert caplog.text and KEY not in f"{caplog.text} {status} {stored}"

    model.scripts["batch"] = judges("same")
    world.let_time_pass()
    assert world.status()["busy"]
    world.consult()
    assert (world.joined(*pair), ModelOutage.objects.filter(base_id=world.id).exists()) == (True, False)


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured(world, model, as_date):
    later = timezone.now() + timedelta(minutes=20)
    model.always(lambda _: fails(429, headers={"Retry-After": format_datetime(later, True) if as_date else "1200"}))
    world.hard_pair()
    world.consult()
    assert len(model.requests) == 1
    assert abs(datetime.fromisoformat(world.status()["model"]["retry_at"]) - later) < timedelta(minutes=2)


def test_a_time_out_a_dead_endpoint_and_a_mistyped_one(world, model, settings):
    world.hard_pair()
    settings.MODEL_TIMEOUT = 0.05
    model.always(lambda _: time.sleep(0.5) or fails(500))
    world.consult()
    assert "within 0.05 seconds" in world.status()["model"]["problem"]
    settings.MODEL_URL, settings.MODEL_TIMEOUT = f"http://127.0.0.1:{free_port()}/v1", 30
    world.let_time_pass()
    world.consult()
    assert "cannot be reached" in world.status()["model"]["problem"]
    settings.MODEL_URL = "http://[127.0.0.1/v1"
    world.let_time_pass()
    world.consult()
    assert "not an address" in world.status()["model"]["problem"]


def test_fenced_json_after_a_thinking_block_counts_and_the_draft_does_not(world, model):
    def script(request):
        draft, final = (json.dumps(verdicts(request, word)) for word in ("same", "different"))
        return says(f"<think>Perhaps ```json\n{draft}\n```</think>\nHere it is:\n```json\n{final}\n```")

    pair, model.scripts["batch"] = world.hard_pair(), script
    world.consult()
    assert (world.latest(pair)["action"], world.latest(pair)["status"]) == ("keep", "applied")


def test_an_endpoint_without_structured_output_is_asked_for_it_once(world, model):
    exam = model.scripts["exam"]
    model.scripts["exam"] = lambda request: fails(400) if "response_format" in request.body else exam(request)
    pair, model.scripts["batch"] = world.hard_pair(), judges("same")
    world.consult()
    assert ["response_format" in request.body for request in model.requests] == [True, False, False, False]
    assert (world.joined(*pair), world.status()["model"]["calls"]["model"]["spent"]) == (True, 4)


def test_a_missing_verdict_holds_up_only_its_own_pair(world, model):
    pairs = world.hard_pairs(3)
    model.scripts["batch"] = lambda request: says({"verdicts": same(request)["verdicts"][1:]})
    world.consult()
    [left] = [pair for pair in pairs if not world.joined(*pair)]
    assert (world.latest(left)["waits_for"], "no verdict" in world.latest(left)["problem"]) == ("retry", True)


def test_a_pair_that_spoils_every_reply_ends_up_alone(world, model):
    pairs = world.hard_pairs(12)
    model.scripts["batch"] = lambda request: says("No." if "Balwick" in str(request.pairs) else same(request))
    for _ in range(4):
        world.consult()
        world.let_time_pass()
    assert [world.joined(*pair) for pair in pairs] == [False] + [True] * 11
