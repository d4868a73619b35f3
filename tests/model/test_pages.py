import json
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from governance.models import AgentDecision, Extraction
from tests.model.second_looks import EACH_TOOL, SETTLING, looking_up
from tests.scripted import extracts, fails, found, judges, verdict


def page(world, path=""):
    response = world.browser(world.viewer_email).get(f"/review/{world.slug}/{path}")
    assert response.status_code == 200
    return response.content.decode()


def test_a_standing_failure_is_a_banner_until_it_is_over(world, model):
    world.hard_pair()
    model.scripts["batch"] = lambda _: fails(401)
    world.consult()
    with CaptureQueriesContext(connection) as queries:
        assert "refused the key" in page(world, "facts/")
    assert not [query for query in queries if "COUNT" in query["sql"] and "agent_decisions" in query["sql"]]
    assert "Waiting to try the model again" in page(world, "agent/")
    model.scripts["batch"] = judges("same")
    world.let_time_pass()
    world.consult()
    assert "refused the key" not in page(world)


def test_the_agent_tab_costs_no_query_for_each_row(world, model):
    counts = []
    for _ in range(2):
        world.hard_pairs(3 + 6 * len(counts))
        world.work()
        with CaptureQueriesContext(connection) as queries:
            assert "Waiting for its turn with the model" in page(world, "agent/")
        counts.append(len(queries))
    assert counts[1] <= counts[0]


@pytest.mark.usefixtures("pair")
def test_the_agent_tab_tells_a_whole_second_look_and_what_it_cost(world, model):
    lookups = [*EACH_TOOL[:2], ("decisions", {"text": "<b>"}), *EACH_TOOL[3:], ("merge", {})]
    model.scripts["second_look"] = looking_up(lookups, verdict("unsure", question="Does Ilse run it?"))
    world.consult()
    listed = page(world, "agent/")
    assert all(words in listed for words in ("10 of 2,000", "7 of 300", "1,000 in, 100 out", "passed its exam"))
    assert all(words in listed for words in ("Judged by the model m-", "8 calls", "Waiting for a person"))
    told = page(world, f"agent/{world.editor.all('/decisions')[0]['id']}/")
    sentences = [
        "At a first look",
        "Looked up the facts of “Ilse Okonjo”.",
        "tag: ojnokO eslI",
        "Looked up the passages behind “Okonjo”.",
        SETTLING,
        "decisions for “&lt;b&gt;”. Nothing was found.",
        "An undo could take back all",
        "a lookup that does not exist",
        "At a second look",
        "The model asked: Does Ilse run it?",
    ]
    assert [one for one in sentences if one not in told] == []


@pytest.mark.parametrize("word", ["same", "unsure"])
def test_erasing_leaves_none_of_the_words_that_the_model_read_or_repeated(world, model, word):
    text = "Okonjo, first name Ilse, runs the zinnwald depot."
    model.scripts["extraction"] = extracts(found("Okonjo", "tag", "zinnwald", text, subject_type="person"))
    observation = world.tell(text)
    world.extract()
    assert "1 added, 0 dropped" in page(world, f"observations/{observation}/")
    left = world.observed(observation)["claims"][0]["subject_id"]
    sides = world.propose(left, world.person("Ilse Okonjo", "Ilse Okonjo signed."))
    lookups = [("facts", {"side": "left"}), ("passages", {"side": "left"}), ("decisions", {"text": "zinnwald"})]
    model.scripts["second_look"] = looking_up(lookups, verdict(word, reason=text, sentence=text, question=text))
    world.consult()
    decision = world.latest(sides)["id"]
    assert text in unescape(page(world, f"agent/{decision}/"))

    world.staff.ok("POST", f"/observations/{observation}/erase", {})
    world.work()
    stored = [list(table.objects.filter(base_id=world.id).values()) for table in (AgentDecision, Extraction)]
    shown = [page(world, path) for path in ("", "agent/", f"agent/{decision}/", f"observations/{observation}/")]
    everything = json.dumps([stored, shown, world.editor.all("/decisions"), world.cards(), world.ledger()], default=str)
    assert "zinnwald" not in everything and "This was erased." in shown[2]
