"""The real processes: beat, the model's queue and its worker."""

import time

from tests.commands.test_serve import call, serving
from tests.model.second_looks import SETTLING
from tests.scripted import calls, extracts, found, says, verdict


def test_a_served_base_takes_a_pair_through_exam_batch_and_second_look_and_reads_a_text(installation, model):
    model.scripts["second_look"] = lambda request: (
        says(verdict("same", sentence=SETTLING)) if request.tool_results else calls(("passages", {"side": "left"}))
    )
    model.scripts["extraction"] = extracts(found("Okonjo", "given", "Ilse", SETTLING))
    installation.environment |= model.environment()
    staff = installation.run("token", "--staff", "staff@example.com").stdout.strip()
    with serving(installation) as (_, url, _):
        base = f"{url}/api/v1/bases/depot"
        call(base, staff, "PUT", {"sources": [{"key": "hr", "settles": ["*"]}], "predicates": [{"name": "given"}]})
        agent = call(f"{base}/tokens", staff, "POST", {"agent": "scribe", "sources": ["hr"]})["token"]

        def settle():
            deadline = time.monotonic() + 120
            while call(f"{base}/status", agent)["busy"] and time.monotonic() < deadline:
                time.sleep(0.2)

        def write(name, predicate):
            claim = {"subject": {"name": name, "type": "person"}, "predicate": predicate, "value": "depot"}
            body = {"source": "hr", "ref": name, "text": SETTLING, "claims": [claim]}
            return call(f"{base}/observations", agent, "POST", body)["claims"][0]["subject_id"]

        call(f"{base}/pairs", agent, "POST", {"left": write("Okonjo", "runs"), "right": write("Ilse Okonjo", "desk")})
        settle()
        decision = call(f"{base}/decisions", staff)["items"][0]
        told = call(f"{base}/observations", agent, "POST", {"source": "hr", "ref": "text", "text": SETTLING})
        settle()
        [claim] = call(f"{base}/observations/{told['id']}", agent)["claims"]
    assert (claim["value"], claim["status"]) == ("Ilse", "committed")
    assert (decision["action"], decision["status"], decision["judged_by"]) == ("merge", "applied", "scripted")
    assert [request.kind for request in model.requests] == [
        "exam",
        "exam",
        "batch",
        "second_look",
        "second_look",
        "extraction",
    ]
