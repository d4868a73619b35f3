"""The reference memory server's nine tools."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.mcp.clients import EMPTY, ILKA, NORVIK, WORKS, Agent, node, relation
from tests.world import World


def fill(agent):
    agent.create_entities(entities=[ILKA, NORVIK])
    agent.create_relations(relations=[WORKS])


def accept_all(world):
    world.editor.ok("POST", "/review", {"cards": [card["id"] for card in world.cards()], "option": "accept"})


def test_what_is_written_is_read_back_unconfirmed_by_its_writer_alone(world, agent):
    assert agent.text("create_entities", entities=[ILKA, NORVIK, node("Ilka", "Twice")]) == [ILKA, NORVIK]
    assert agent.text("create_entities", entities=[node("Norvik", "Again")]) == []
    assert agent.text("create_relations", relations=[WORKS, WORKS]) == [WORKS]
    whole = {"entities": [ILKA, NORVIK], "relations": [WORKS]}
    assert agent.text("read_graph") == agent.read_graph()["unconfirmed"] == whole
    assert agent.text("search_nodes", query="OLIS") == {"entities": [ILKA], "relations": [WORKS]}
    assert agent.text("search_nodes", query="compan") == {"entities": [NORVIK], "relations": [WORKS]}
    assert agent.text("open_nodes", names=["Norvik", "Nobody"]) == {"entities": [NORVIK], "relations": [WORKS]}
    assert (world.facts(), Agent(world.agent).text("read_graph")) == ([], EMPTY)

    accept_all(world)
    assert agent.text("read_graph") == Agent(world.agent).text("read_graph") == whole
    assert "unconfirmed" not in agent.read_graph()


def test_a_source_that_settles_everything_settles_none_of_it(world):
    fill(Agent(world.api(agent="clerk", sources=["registry"])))
    assert world.facts() == []


def test_a_refused_call_changes_nothing(world, agent):
    fill(agent)
    before = agent.text("read_graph")
    additions = [{"entityName": name, "contents": ["Is new"]} for name in ("Ilka", "Zed")]
    assert agent.error("add_observations", observations=additions) == "Entity with name Zed not found"
    knows = relation("Ilka", "knows", "Norvik")
    assert "due: " in agent.error("create_relations", relations=[knows, relation("Ilka", "due", "Norvik")])
    assert "at most 1000" in agent.error("create_entities", entities=[node("Big", *map(str, range(1000)))])
    assert "agent's token" in Agent(world.editor).error("delete_entities", entityNames=["Ilka"])
    assert agent.text("read_graph") == before


def test_deletes_withdraw_own_claims_and_their_cards(world, agent):
    fill(agent)
    deletions = [{"entityName": name, "observations": ["Speaks Polish"]} for name in ("Ilka", "Zed")]
    message = "Deleted 1 of 2 observations. Entities not found: Zed"
    assert agent.delete_observations(deletions=deletions) == {"success": True, "message": message}
    assert agent.delete_entities(entityNames=["Ilka", "Norvik"])["message"] == "Entities deleted successfully"
    assert agent.delete_relations(relations=[WORKS])["message"].startswith("Deleted 0 of 1 relations")
    assert (agent.text("read_graph"), world.cards()) == (EMPTY, [])


def test_deleting_a_fact_only_proposes_its_end(world, agent):
    fill(agent)
    accept_all(world)
    whole, other = agent.text("read_graph"), Agent(world.api(agent="clerk", sources=["registry"]))
    for _ in range(2):
        assert "4 facts still stand" in other.delete_entities(entityNames=["Ilka"])["message"]
    assert (len(world.facts()), len(world.cards()), other.text("read_graph")) == (6, 4, whole)
    assert other.read_graph()["endProposed"] == {"entities": [ILKA], "relations": [WORKS]}

    fill(other)
    assert (world.cards(), other.text("read_graph")) == ([], whole)
    agent.delete_entities(entityNames=["Ilka"])
    accept_all(world)
    assert agent.text("read_graph") == {"entities": [NORVIK], "relations": []}
    fill(agent)
    assert agent.read_graph()["unconfirmed"] == {"entities": [ILKA], "relations": [WORKS]}


def test_what_an_editor_rejected_does_not_return_and_the_reply_says_so(world, agent):
    fill(agent)
    world.answer(next(card for card in world.cards() if card["value"] == "Makes valves"), "reject")
    reply = agent.add_observations(observations=[{"entityName": "Norvik", "contents": ["Makes valves"]}])
    assert [one["value"] for one in reply["rejected"]] == ["Makes valves"]
    assert agent.open_nodes(names=["Norvik"])["entities"] == [node("Norvik")]


def test_merged_entities_answer_to_both_names_and_are_deleted_apart(world, agent):
    agent.create_entities(entities=[NORVIK, node("Norvik Corp", "Is in Graz")])
    world.work()
    agent.add_observations(observations=[{"entityName": "Norvik", "contents": ["Is in Graz", "Ships by rail"]}])
    graph = agent.open_nodes(names=["Norvik"])
    assert graph["entities"] == [node("Norvik Corp", "Makes valves", "Is in Graz", "Ships by rail")]
    assert graph["merged"] == {"Norvik Corp": ["Norvik", "Norvik Corp"]}
    agent.delete_entities(entityNames=["Norvik Corp"])
    assert agent.read_graph()["entities"] == [node("Norvik", "Makes valves", "Ships by rail")]
    assert agent.text("create_entities", entities=[node("Norvik Corp")]) == [node("Norvik Corp")]
    assert agent.read_graph()["entities"][0]["name"] == "Norvik Corp"


names, texts = st.sampled_from(["Ilka", "Norvik", "青松"]), st.sampled_from(["Is tall", "Is it late?", "不在上海"])
steps = st.tuples(
    st.sampled_from(["create"] * 2 + ["observe", "relate", "delete", "forget", "part"]), names, names, texts
)


@settings(max_examples=8)
@given(st.lists(steps, min_size=6, max_size=14))
def test_any_run_of_calls_reads_back_as_a_plain_graph_would(database, run):
    agent, notes, links = Agent(World().agent), {}, set()
    for step, name, other, text in run:
        link = relation(name, "knows", other)
        if step == "create":
            agent.create_entities(entities=[node(name, text, kind="person")])
            notes.setdefault(name, [text])
        elif step == "observe" and name in notes:
            agent.add_observations(observations=[{"entityName": name, "contents": [text]}])
            notes[name] += [text] * (text not in notes[name])
        elif step == "relate" and {name, other} <= notes.keys():
            agent.create_relations(relations=[link])
            links.add((name, other))
        elif step == "delete":
            agent.delete_entities(entityNames=[name])
            notes.pop(name, None)
            links = {ends for ends in links if name not in ends}
        elif step == "forget":
            agent.delete_observations(deletions=[{"entityName": name, "observations": [text]}])
            notes = {one: [t for t in own if (one, t) != (name, text)] for one, own in notes.items()}
        elif step == "part":
            agent.delete_relations(relations=[link])
            links.discard((name, other))
    graph = agent.read_graph()
    assert sorted((one["name"], one["observations"]) for one in graph["entities"]) == sorted(notes.items())
    assert sorted((one["from"], one["to"]) for one in graph["relations"]) == sorted(links)


def test_a_relation_may_come_before_its_entities(agent):
    knows = relation("Ilka", "knows", "Zed")
    assert agent.create_relations(relations=[knows, knows])["relations"] == [knows]
    assert agent.create_relations(relations=[knows])["relations"] == []
    agent.create_entities(entities=[node("Zed", "Plays chess")])
    graph = agent.read_graph()
    assert [(one["name"], one["observations"]) for one in graph["entities"]] == [("Ilka", []), ("Zed", ["Plays chess"])]
    assert graph["relations"] == [knows]
