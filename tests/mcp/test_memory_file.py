"""Loading the reference memory server's file."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.mcp.clients import EMPTY, ILKA, NORVIK, WORKS, node, relation


def load(world, path, entities, relations, *more):
    rows = [*({"type": "relation", **r} for r in relations), *({"type": "entity", **e} for e in entities), *more]
    path.write_text("\n".join(map(json.dumps, rows)))
    call_command("load", world.slug, path, stdout=(output := StringIO()))
    return output.getvalue()


@pytest.mark.parametrize("name", ["memory.jsonl", "saved.json"])
def test_one_rule_accepts_an_imported_memory(world, agent, tmp_path, name):
    entities = [ILKA, NORVIK, node("Brenna", "If it rains, she works from home", kind="person"), node("Tolv")]
    relations = [WORKS, relation("Ilka", "works_at", "Tolv"), relation("Brenna", "knows", "Ilka")]
    output = load(world, tmp_path / name, entities, relations)
    assert agent.text("read_graph") == EMPTY
    world.editor.ok("POST", "/rules", {"import": output.rpartition("Import ")[2].partition(":")[0]})
    world.work()
    graph = agent.read_graph()
    assert sorted(graph["entities"], key=str) == sorted(entities, key=str)
    assert sorted(graph["relations"], key=str) == sorted(relations, key=str)
    assert (graph.keys(), world.cards()) == ({"entities", "relations", "notice"}, [])

    assert "1 recorded" in load(world, tmp_path / name, [*entities, node("Ovid")], relations)
    agent.add_observations(observations=[{"entityName": "Ilka", "contents": ["Cycles"]}])
    assert len(world.editor.all("/entities", name="Ilka")) == 1


def test_a_guess_in_a_memory_still_waits_for_a_person(world, tmp_path):
    output = load(world, tmp_path / "memory.jsonl", [node("Tolv", "Maybe it is for sale")], [])
    world.editor.ok("POST", "/rules", {"import": output.rpartition("Import ")[2].partition(":")[0]})
    assert [card["reason"] for card in world.cards()] == ["hedged"]


def test_a_bad_row_of_a_memory_is_named_and_costs_no_other(world, tmp_path, capsys):
    with pytest.raises(CommandError):
        load(world, tmp_path / "memory.jsonl", [NORVIK], [], {"type": "entity", "name": "Tolv"}, [1])
    errors = capsys.readouterr().err
    assert "line 2: entityType: Field required" in errors
    assert "line 3: type:" in errors
    assert len(world.cards()) == 2
