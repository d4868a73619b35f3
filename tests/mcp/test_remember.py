import json

import pytest

from tests.mcp.clients import Agent, said


def statuses(receipt):
    return [(claim["status"], claim["rule"] or claim["reason"]) for claim in receipt["claims"]]


def test_a_rule_is_one_call_and_its_retry_doubles_nothing(world, agent):
    first, again = (agent.remember(text="Remember that we never deploy on Fridays") for _ in range(2))
    assert statuses(first) == [("committed", "owner")]
    assert "review" not in first
    assert again == first | {"new": False}
    [fact] = agent.recall(query="May I deploy on a Friday?")["facts"]
    assert agent.fact_evidence(fact=fact["id"])["evidence"][0]["author"] == world.owner
    assert len(world.editor.all("/observations")) == 1


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"text": "Maybe we should avoid Fridays?"}, "hedged"),
        (said("I work late.", "mood", "tired", inferred=True), "inferred"),
        (said("The budget is 40,000.", "budget", 50000), "unsupported_quote"),
        (said("It is in Graz.", "city", "Graz", quote=""), "uncorroborated"),
    ],
)
def test_what_waits_says_why_and_where_and_is_recalled_apart(world, agent, arguments, reason):
    receipt = agent.remember(**arguments)
    assert statuses(receipt) == [("pending", reason)]
    assert receipt["review"].endswith(f"/review/{world.slug}/")
    found = agent.recall(query="Atlas General")
    assert (found["facts"], [claim["reason"] for claim in found["unconfirmed"]]) == ([], [reason])
    assert Agent(world.agent).recall(query="Atlas General")["unconfirmed"] == []


@pytest.mark.parametrize(
    ("predicate", "old", "new"),
    [
        ("home", "Graz", "Linz"),
        ("headcount", 40, 50),
        ("launch", "2031-10-06", "2031-10-20"),
        ("city", "Graz", "Linz"),
        ("tag", "urgent", "calm"),
    ],
)
def test_a_user_can_change_their_mind_and_change_it_back(world, agent, predicate, old, new):
    for value in (old, new, old, new):
        first, retry = (agent.remember(**said(f"It is {value}.", predicate, value, replaces=True)) for _ in range(2))
        assert (first["new"], retry) == (True, first | {"new": False})
        assert [(fact["value"], fact["contested"]) for fact in world.facts()] == [(value, False)]
    assert world.cards() == []
    assert len(world.editor.all("/observations")) == 4


def test_a_second_value_replaces_nothing_until_the_agent_says_so(world, agent):
    agent.remember(**said("Atlas is in Graz.", "home", "Graz"), said_at="2025-03-01T12:00:00Z")
    receipt = agent.remember(**said("Atlas is in Linz.", "home", "Linz"))
    assert receipt["claims"][0]["contested_with"] == ["Graz"]
    assert not agent.remember(**said("Atlas is in Graz.", "home", "Graz"), said_at="2025-03-01T12:00:00Z")["new"]
    assert [card["kind"] for card in world.cards()] == ["cardinality"]

    receipt = agent.remember(**said("Atlas is in Linz.", "home", "Linz", replaces=True))
    assert [claim.get("ends") for claim in receipt["claims"]] == [None, "Graz"]
    assert (world.values("home"), world.cards()) == (["Linz"], [])
    assert [fact["value"] for fact in agent.history(entity="atlas", valid_at="2025-03-01")["facts"]] == ["Graz"]
    assert agent.history(entity="Atlas", known_at="2025-03-01")["facts"] == []


@pytest.mark.parametrize("weakness", [{"inferred": True}, {"quote": "Nobody said this."}, {"quote": ""}])
def test_a_claim_that_waits_replaces_nothing(world, agent, weakness):
    agent.remember(**said("Atlas is in Graz.", "home", "Graz"))
    agent.remember(**said("Atlas is in Linz.", "home", "Linz", replaces=True, **weakness))
    assert world.values("home") == ["Graz"]


def test_words_that_were_retracted_can_be_said_again(world, agent):
    world.editor.ok("POST", "/retractions", {"observation": agent.remember(text="Never deploy on Fridays.")["id"]})
    assert statuses(agent.remember(text="Never deploy on Fridays.")) == [("committed", "owner")]


def test_refusals_are_tool_errors_that_name_the_cause(world, agent):
    assert "speaks only for" in agent.error("remember", text="Ship it.", author=world.editor_email)
    assert "“erp”" in agent.error("remember", text="Ship it.", source="erp")
    assert "claims[0].infered: Unknown field" in agent.error("remember", **said("Yes.", "city", "Graz", infered=True))
    assert "claims[0].value" in agent.error("remember", **said("06/10/2026", "due", "06/10/2026"))
    assert "every note" in agent.error("remember", **said("Ship it.", "note", "Ship it.", replaces=True))
    assert "NUL" in agent.error("remember", text="a\0")
    assert "empty" in agent.error("remember", text="\u200b")
    assert agent.error("remember").startswith("text:")
    assert "agent's token" in Agent(world.editor).error("remember", text="Ship it.")
    assert "no such fact" in agent.error("fact_evidence", fact="7")
    assert "No entity" in agent.error("history", entity="Nobody")
    assert "valid_at" in agent.error("history", valid_at="2025-02-30")
    assert world.editor.all("/observations") == []


def test_recall_keeps_within_its_size(agent):
    for number in range(12):
        agent.remember(text=f"Deploy rule {number}: " + "keep 它 short, " * 120, about=f"Service {number}")
    for most in (1000, 3000, 12_000):
        result = agent.result("recall", query="deploy", max_chars=most)
        assert len(result["content"][0]["text"]) <= most
        assert json.loads(result["content"][0]["text"]) == result["structuredContent"]
        assert result["structuredContent"]["truncated"]
    assert len(result["structuredContent"]["facts"]) > 5


def test_an_answer_is_recalled_when_its_fact_is_undone(world, agent):
    receipt = agent.remember(**said("Ilka leads Atlas.", "lead", "Ilka", value_type="person"))
    [fact] = agent.neighbours(entity="Ilka")["facts"]
    answer = agent.record_answer(text="Ilka leads it.", facts=[fact["id"]])
    world.undo(receipt["claims"][0]["entry"])
    world.work()
    page = agent.list_recalls()
    assert [(one["answer"], "withdrawn" in one["explanation"]) for one in page["recalls"]] == [(answer["id"], True)]
    assert agent.list_recalls(cursor=page["cursor"])["recalls"] == []
