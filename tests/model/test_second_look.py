import json

import pytest

from governance.models import AgentDecision
from tests.model.second_looks import EACH_TOOL, SETTLING, looking_up
from tests.scripted import calls, fails, says, verdict


def test_a_full_second_look_uses_each_tool_and_cites_its_sentence(world, model, pair):
    firms = world.register("Okonite Cables"), world.register("Harbour Wire")
    world.editor.ok("POST", "/pairs", {"left": firms[0], "right": firms[1], "verdict": "keep", "why": "Two owners."})
    namesake = world.register("Okonjo", "place")
    model.scripts["second_look"] = looking_up(EACH_TOOL, verdict("same", sentence=SETTLING.upper()))
    world.consult()

    decision = world.latest(pair)
    assert (world.joined(*pair), decision["status"], decision["calls"]) == (True, "applied", 7)
    steps = [step.get("tool", step["step"]) for step in decision["trace"]]
    assert steps == ["precedent", "batch", *dict(EACH_TOOL), "settling_sentence", "second_look", "confidence_gate"]
    shown = [[result["text"] for result in step["results"]] for step in decision["trace"] if "results" in step]
    assert shown == [
        ["tag: ojnokO eslI"],
        [f"Minutes of the meeting.\n{SETTLING} Nothing else was said."],
        ["A person kept “Okonite Cables” and “Harbour Wire” apart. Two owners."],
        ["Okonjo"],
        ["An undo could take back all that this merge would do."],
        [SETTLING],
    ]
    assert decision["trace"][5]["results"][0]["entity"] == namesake
    assert [[one["text"] for one in found] for found in model.requests[-1].tool_results] == shown[:-1]
    stored = json.dumps(list(AgentDecision.objects.of(world.id).values("trace", "wording", "question")))
    assert "depot" not in stored.lower() and "ojnokO" not in stored
    assert world.status()["model"]["calls"]["second_look"]["spent"] == 6
    assert world.browser(world.editor_email).get(f"/review/{world.slug}/agent/{decision['id']}/").status_code == 200


@pytest.mark.parametrize(
    "sentence", ["", "Okonjo", "They are one and the same person.", "Ilse Okonjo signed for the goods."]
)
def test_a_verdict_needs_a_sentence_that_the_model_was_shown(world, model, pair, sentence):
    model.scripts["second_look"] = looking_up([("passages", {"side": "left"})], verdict("same", sentence=sentence))
    world.consult()
    decision = world.latest(pair)
    assert (world.joined(*pair), decision["waits_for"]) == (False, "person")
    assert "cited no sentence" in decision["reason"]


def test_it_can_end_in_one_question(world, model, pair):
    model.scripts["second_look"] = lambda _: says(verdict("unsure", question="Does Ilse\nrun the\x00depot?"))
    world.consult()
    assert world.card("duplicate")["question"] == world.latest(pair)["question"] == "Does Ilse run the depot?"


@pytest.mark.parametrize("lookups", [EACH_TOOL[:1], EACH_TOOL * 2, [("merge", {})], [("facts", {"side": 3})]])
def test_there_are_at_most_six_lookups(world, model, pair, lookups):
    model.scripts["second_look"] = lambda asked: calls(*lookups) if "tools" in asked.body else says(verdict("unsure"))
    world.consult()
    assert sum("lookup" in step["step"] for step in world.latest(pair)["trace"]) == 6
    assert len(model.got("second_look")) <= 7


def test_it_concludes_within_what_is_left_of_its_budget(world, model, pair):
    world.set_up(daily_second_look_calls=3)
    model.scripts["second_look"] = looking_up(EACH_TOOL, verdict("same", sentence=SETTLING))
    world.consult()
    assert (world.joined(*pair), len(model.got("second_look"))) == (True, 3)


@pytest.mark.parametrize(
    "to_tools", [fails(400), fails(500, "tools need --jinja"), says("Hm."), says(verdict("unsure"))]
)
def test_a_model_without_tool_calls_is_shown_the_passages(world, model, pair, to_tools):
    conclusion = says(verdict("same", sentence=SETTLING))
    model.scripts["second_look"] = lambda request: to_tools if "tools" in request.body else conclusion
    world.consult()
    assert (world.joined(*pair), len(model.got("second_look"))) == (True, 2)


def test_lookups_stay_within_the_base(world, model, pair):
    other = type(world)()
    other.decide(other.person("Okonjo", "A secret."), other.person("Ada Okonjo", "Another secret."), "keep")
    model.scripts["second_look"] = looking_up(EACH_TOOL[2:4], verdict("unsure"))
    world.consult()
    assert model.requests[-1].tool_results == [[], []]
