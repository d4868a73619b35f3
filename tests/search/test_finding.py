from hypothesis import example, given, settings
from hypothesis import strategies as st

from graph.search.hits import FACTS_PER_HIT
from tests.search.asking import jot, names, register
from tests.world import World


def test_a_name_is_found_by_any_part_whatever_its_case_width_and_accents(world, ask):
    register(world, "Norvik Logistics", "Café Ørsted", "青松物流有限公司", "PO-1042", "The Who", "Harbour Steel")
    wanted = {
        "Norvik Logistics": ["norvik", "NOR", "no", "gistic", "norvik log", "ＮＯＲＶＩＫ"],
        "Café Ørsted": ["cafe", "orsted", "CAFÉ"],
        "青松物流有限公司": ["青松", "物流", "松", "青松物流在哪里？"],
        "PO-1042": ["po1042", "1042", "PO-104"],
        "The Who": ["the who", "who"],
    }
    for name, queries in wanted.items():
        assert {query: names(ask(query)) for query in queries} == {query: [name] for query in queries}
    assert names(ask("zebra")) == names(ask("青岛")) == []


def test_a_whole_name_comes_before_a_longer_one_and_before_a_value(world, ask):
    world.say("registry", "ceo", {"name": "Ada Berg"})
    register(world, "Ada Berg Foundation", "Ada Lund")
    assert names(ask("Ada Berg"))[:3] == ["Ada Berg", "Ada Berg Foundation", "PO-7"]


def test_a_value_is_found_and_its_fact_comes_first(world, ask):
    world.say("registry", "budget", 40000)
    world.batch([world.observation("registry", "tag", f"label {number}") for number in range(FACTS_PER_HIT + 5)])
    for query, value in {"40,000": 40000, "label 3": "label 3", "budget of PO-7": 40000}.items():
        [hit] = ask(query)["items"]
        assert (hit["facts"][0]["value"], len(hit["facts"]), hit["more_facts"]) == (value, FACTS_PER_HIT, True)
    assert ask("40000")["items"][0]["facts"][0] in world.facts()


def test_a_date_or_a_number_is_found_however_it_is_spelt(world, ask):
    for name, due in {"June": "2026-06-10", "Late": "2026-10-16", "Right": "2026-10-06", "Old": "2025-10-05"}.items():
        world.say("registry", "due", due, subject={"name": name})
    for query in ("2026-10-06", "October 6, 2026", "due on 6th of Oct.", "2026年10月6日", "10月6号到货", "2026/10/6"):
        assert names(ask(query))[0] == "Right", query
    register(world, "Lot 1234")
    world.say("registry", "budget", 1234.5)
    assert names(ask("1,234.50"))[0] == "PO-7"


def test_a_name_is_found_with_its_words_run_together(world, ask):
    wanted = {"obrien": "O'Brien & Sons", "att": "AT&T", "bluesky": "Blue Sky Freight"}
    register(world, *wanted.values())
    assert {query: names(ask(query))[0] for query in wanted} == wanted


def test_a_question_finds_a_passage_by_its_rare_words(world, ask):
    for number in range(12):
        world.say("erp", "status", "open", subject={"name": f"A{number}"}, text="The order is open and will arrive.")
    said = world.say("erp", "status", "packed", text="Norvik packed it for the ferry.")
    hit = ask("when does the Norvik order arrive?")["items"][0]
    assert hit["entity"]["name"] == "PO-7"
    assert [(p["observation"], p["source"], p["text"]) for p in hit["passages"]] == [
        (said["observation"], "erp", "Norvik packed it for the ferry.")
    ]


def test_an_observation_with_no_claims_is_found_as_a_bounded_excerpt(world, ask):
    text = "Nothing new today. " * 300 + "The cranes are arriving. 我的猫叫小白。" + "Nothing else. " * 300
    observation = jot(world, text)
    for query in ("when does the crane arrive?", "我的猫叫什么", "猫"):
        found = ask(query)
        [passage] = found["passages"]
        assert (found["items"], passage["observation"]) == ([], observation)
        assert text[passage["start"] :].startswith(passage["text"]) and len(passage["text"]) <= 600


def test_a_merged_cluster_is_one_hit_under_any_of_its_names(world, ask):
    left, right = register(world, "Norvik Logistics", "Blue Ferry")
    world.say("registry", "city", "Graz", subject={"name": "Blue Ferry"})
    entry = world.editor.ok("POST", "/pairs", {"left": left, "right": right, "verdict": "merge"})["entry"]
    [hit] = ask("ferry")["items"]
    assert (hit["entity"]["id"], sorted(fact["value"] for fact in hit["facts"])) == (left, ["Graz", "active"])
    assert names(ask("norvik ferry")) == ["Norvik Logistics"]
    world.undo(entry)
    assert names(ask("ferry")) == ["Blue Ferry"]


def test_what_was_rejected_or_revised_away_is_not_found(world, ask):
    world.say("mail", "city", "Graz", text="It ships from Graz by barge.")
    assert names(ask("graz")) == names(ask("barge")) == ["PO-7"]
    world.answer(world.card("claim"), "reject")
    world.say("erp", "status", "lost", text="It is lost overboard.", ref="first", subject={"name": "Crate"})
    jot(world, "Wrong harbour.")
    jot(world, "Never mind.", ref="second", revises={"source": "mail", "ref": "note"})
    world.say("erp", "status", "found", subject={"name": "Box"}, revises={"source": "erp", "ref": "first"})
    for query in ("graz", "barge", "PO-7", "lost", "overboard", "crate", "harbour"):
        found = ask(query, by=world.editor)
        assert found["items"] == found["passages"] == [], query


def test_a_value_that_holds_outranks_one_that_waits_and_one_that_held(world, ask):
    world.say("erp", "status", "delayed", subject={"name": "Past"})
    world.say("erp", "status", "shipped", subject={"name": "Past"}, on=2)
    world.say("mail", "status", "delayed", subject={"name": "Waiting"})
    world.say("erp", "status", "delayed", subject={"name": "Holding"})
    found = ask("delayed")
    assert names(found) == ["Holding", "Waiting", "Past"]
    assert [[fact["value"] for fact in hit["facts"]] for hit in found["items"]] == [["delayed"], [], ["shipped"]]


def test_pages_neither_repeat_nor_skip(world, ask):
    register(world, *(f"Depot {number}" for number in range(130)))
    whole = names(ask("depot", limit=1000))
    assert len(set(whole)) == 130
    assert [hit["entity"]["name"] for hit in world.agent.all("/search", q="depot", limit=45)] == whole
    assert world.agent.refusal("GET", "/search", q="depot", cursor="x")["field"] == "cursor"


def test_an_agent_finds_only_what_it_may_see(world, ask):
    other, reader = world.api(agent="other", sources=[]), world.api(agent="reader", sources=[], reads_pending=True)
    world.say("erp", "status", "open", text="The dock says it is open.")
    waiting = world.say("mail", "city", "Graz", text="It ships from Graz by barge.")
    world.say("mail", "city", "Linz", subject={"name": "Skunkworks"})
    jot(world, "The gate code changed.")
    for query in ("graz", "barge", "skunkworks", "gate code"):
        hidden = ask(query, by=other)
        assert hidden["items"] == hidden["passages"] == [], query
        for allowed in (world.agent, world.editor, reader):
            found = ask(query, by=allowed)
            assert len(found["items"] + found["passages"]) == 1, query
    [hit] = ask("PO-7 dock barge graz", by=other)["items"]
    assert (hit["unconfirmed"], [p["text"] for p in hit["passages"]]) == ([], ["The dock says it is open."])
    [claim] = ask("PO-7")["items"][0]["unconfirmed"]
    assert (claim["id"], claim["value"], claim["status"]) == (waiting["id"], "Graz", "pending")
    world.answer(next(card for card in world.cards() if card["value"] == "Graz"), "accept")
    assert names(ask("barge", by=other)) == ["PO-7"]


def test_better_matches_that_are_hidden_push_nothing_out(world, ask):
    register(world, "Ferry")
    world.batch([{"source": "mail", "ref": str(n), "text": "Ferry strike at midnight."} for n in range(150)])
    assert names(ask("ferry strike at midnight", by=world.api(agent="other", sources=[]))) == ["Ferry"]


def test_nothing_crosses_bases(world, ask):
    other = World()
    register(other, "Norvik Logistics")
    other.work()
    assert names(ask("Norvik Logistics", by=world.editor)) == []


def test_any_text_is_a_harmless_query(world):
    register(world, "Norvik")
    world.work()

    @settings(max_examples=40)
    @given(st.text())
    @example("\" OR 1=1; -- %s * NEAR( \\ _ ' \0")
    @example("word " * 20_000)
    @example("ﷺ" * 5000)
    def ask(text):
        assert world.agent.send("GET", "/search", q=text).status_code == 200
        assert names(world.agent.ok("GET", "/search", q=f"norvik {text}")) == ["Norvik"]

    ask()
