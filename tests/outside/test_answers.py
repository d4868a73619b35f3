from governance.change import GATE, locked
from governance.retractions.answer_texts import blank_answers
from graph.models import Observation
from tests.outside.conftest import Outside


def test_an_answer_is_recorded_and_shown_to_its_agent_and_to_people(world):
    world.say("erp", "status", "open")
    answer = world.cite(world.facts(), "It is open.")
    [shown] = world.agent.all("/answers")
    assert shown == world.editor.ok("GET", f"/answers/{answer}")
    assert (shown["by"], shown["text"], shown["facts"]) == ("scribe", "It is open.", [world.facts()[0]["id"]])
    entry = world.ledger()[0]
    assert (entry["actor"]["name"], entry["summary"]) == ("scribe", "Gave an answer from 1 fact.")
    assert world.api(agent="other").refusal("GET", f"/answers/{answer}")["status"] == 404


def test_only_this_bases_facts_are_cited_and_a_viewer_gives_no_answers(world):
    other = Outside()
    for one in (world, other):
        one.say("erp", "status", "open")
    for wrong in (other.facts()[0]["id"], world.say("mail", "city", "Graz")["id"], "x"):
        refusal = world.agent.refusal("POST", "/answers", {"text": "So.", "facts": [world.facts()[0]["id"], wrong]})
        assert (refusal["status"], refusal["field"]) == (404, "facts[1]")
    viewer = world.api(person=world.viewer_email)
    assert viewer.refusal("POST", "/answers", {"text": "So.", "facts": []})["status"] == 403
    assert world.editor.all("/answers") == []


def test_erasing_blanks_the_answers_that_cite_or_repeat_an_observation(world):
    text = "Code ZQ-7731: it ships to Graz on the night ferry. 收货人的电话和地址都不能告诉别人。"
    claim = world.say("registry", "city", "Graz", text=text)
    world.say("erp", "status", "open")
    world.cite(world.facts(predicate="city"), "ZQ-7731")
    world.cite([], "They wrote “code zq-7731: it ships to Graz on the night ferry”.")
    world.cite([], "据说收货人的电话和地址都不能告诉别人")
    world.cite(world.facts(predicate="status"), "It is open.")
    with locked(world.id, GATE) as change:
        assert blank_answers(change, Observation.objects.get(id=claim["observation"])) == 3
    assert [answer["text"] for answer in world.agent.all("/answers")] == ["It is open.", None, None, None]
