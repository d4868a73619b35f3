import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from governance.governor.impact import Impact
from graph.clusters import Clusters
from graph.setup import current_setup


def held(world, entity, name):
    [decision] = world.decisions(entity, world.register(f"{name} Ltd"))
    [card] = world.duplicates()
    assert (decision["status"], card["reason"]) == ("proposed", decision["held_by"])
    return decision, card


def chain(world):
    claims = world.link("Quenby Plant", "Norvik Freight"), world.link("Norvik Freight", "Harbor Trust")
    world.work()
    return claims


@pytest.mark.parametrize("name", ["Quenby Plant", "Norvik Freight", "Harbor Trust"])
def test_a_derivation_holds_the_merge_of_any_entity_in_its_proof(world, name):
    chain(world)
    decision, card = held(world, world.agent.all("/entities", name=name)[0]["id"], name)
    assert decision["held_by"] == "derivation" and card["explanation"] == decision["reason"]
    assert "“Quenby Plant” part of “Harbor Trust”, by way of “Norvik Freight”" in decision["reason"]


def test_one_link_or_a_cycle_of_two_holds_nothing(world):
    plant = world.link("Quenby Plant", "Norvik Freight")["subject_id"]
    world.link("Norvik Freight", "Quenby Plant")
    assert world.joined(plant, world.register("Quenby Plant Ltd"))


@pytest.mark.parametrize("cause", ["undo", "ending", "set-up"])
def test_the_card_retires_and_the_merge_applies_when_the_derivation_goes(world, cause):
    plant, premise = chain(world)
    decision, _ = held(world, plant["subject_id"], "Quenby Plant")
    if cause == "undo":
        world.undo(premise["entry"])
    elif cause == "ending":
        world.link("Norvik Freight", "Harbor Trust", on=2, ends=True)
    else:
        world.set_up(predicates=[{"name": "part_of", "transitive": False}])
    assert world.joined(*decision["pair"]) and world.duplicates() == []


def test_an_answer_holds_the_merge_of_a_subject_or_a_value_and_is_not_quoted(world):
    world.link("Quenby Plant", "Norvik Freight")
    [fact] = world.facts()
    answer = world.cite([fact], "Secret words.")
    decision, card = held(world, fact["value"]["id"], "Norvik Freight")
    assert decision["held_by"] == "answer" and "Secret" not in str([decision, card])
    assert f"scribe gave an answer (id {answer}) from facts about “Norvik Freight”" in card["explanation"]
    assert "scribe gave an answer" in world.browser(world.editor_email).get(f"/review/{world.slug}/").text
    world.answer(card, "merge")
    assert world.joined(*decision["pair"]) and world.recalls() == []


def test_only_an_export_that_names_a_side_holds_its_merge(world):
    named, other = world.register("Norvik Freight"), world.register("Quenby Plant")
    export, _ = world.export(entities=[named]), world.export()
    assert world.joined(other, world.register("Quenby Plant Ltd"))
    decision, _ = held(world, named, "Norvik Freight")
    assert decision["held_by"] == "export" and f"(id {export['id']}) of “Norvik Freight”" in decision["reason"]


def test_the_gate_takes_the_same_queries_for_any_number_of_entities(world):
    entities = []
    for number in range(6):
        entities.append(int(world.link(f"Unit {number}", f"Firm {number}")["subject_id"]))
        world.link(f"Firm {number}", f"Trust {number}")
    world.cite(world.facts())

    def queries(ids):
        setup, clusters = current_setup(world.id), Clusters(ids)
        with CaptureQueriesContext(connection) as captured:
            Impact(setup, clusters, ids)
        return len(captured)

    assert queries(entities[:1]) == queries(entities)
