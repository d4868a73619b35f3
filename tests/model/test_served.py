"""The real processes: beat, the model's queue and its worker."""

import time

from tests.commands.test_serve import call, serving
from tests.scripted import calls, says, verdict

SENTENCE = "Okonjo, first name Ilse, runs the depot."


def test_a_served_base_takes_a_pair_through_exam_batch_and_second_look(installation, model):
    model.scripts["second_look"] = lambda request: (
        says(verdict("same", sentence=SENTENCE)) if request.tool_results else calls(("passages", {"side": "left"}))
    )
    installation.environment |= model.environment()
    staff = installation.run("token", "--staff", "staff@example.com").stdout.strip()
    with serving(installation) as (_, url, _):
        base = f"{url}/api/v1/bases/depot"
        call(base, staff, "PUT", {"sources": [{"key": "hr", "settles": ["*"]}]})
        agent = call(f"{base}/tokens", staff, "POST", {"agent": "scribe", "sources": ["hr"]})["token"]

        def write(name, predicate):
            claim = {"subject": {"name": name, "type": "person"}, "predicate": predicate, "value": "depot"}
            body = {"source": "hr", "ref": name, "text": SENTENCE, "claims": [claim]}
            return call(f"{base}/observations", agent, "POST", body)["claims"][0]["subject_id"]

        call(f"{base}/pairs", agent, "POST", {"left": write("Okonjo", "runs"), "right": write("Ilse Okonjo", "desk")})
        deadline = time.monotonic() + 120
        while call(f"{base}/status", agent)["busy"] and time.monotonic() < deadline:
            time.sleep(0.2)
        decision = call(f"{base}/decisions", staff)["items"][0]
    assert (decision["action"], decision["status"], decision["judged_by"]) == ("merge", "applied", "scripted")
    assert [request.kind for request in model.requests] == ["exam", "exam", "batch", "second_look", "second_look"]
