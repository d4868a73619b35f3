"""An editor says that a value has ended."""

import pytest

from tests.world import ORDER, day

IDA, TOM = ({"name": name, "type": "person"} for name in ("Ida Berg", "Tom Quist"))


def ending(predicate, value, **more):
    return {"subject": ORDER, "predicate": predicate, "value": value, "ends": True} | more


def test_one_of_several_people_leaves_and_an_undo_brings_her_back(world):
    def team(**when):
        return sorted(fact["value"]["name"] for fact in world.facts(**when))

    world.set_up(predicates=[{"name": "member", "value": "entity", "many": True}])
    for person in (IDA, TOM):
        world.say("registry", "member", person)
    entry = world.editor.ok("POST", "/statements", ending("member", "ida berg", valid_from=day(5)))["entry"]
    assert (team(), team(valid_at=day(4)), world.cards()) == (["Tom Quist"], ["Ida Berg", "Tom Quist"], [])
    assert len(world.editor.all("/entities", name="Ida Berg")) == 1
    world.undo(entry)
    assert team() == ["Ida Berg", "Tom Quist"]


def test_a_single_value_ends_now_and_the_one_before_does_not_return(world):
    world.say("erp", "status", "open")
    world.say("erp", "status", "late", on=3)
    world.editor.ok("POST", "/statements", ending("status", "late"))
    assert (world.values("status"), world.values("status", valid_at=day(4)), world.cards()) == ([], ["late"], [])


@pytest.mark.parametrize(
    "stated",
    [
        ending("city", "Linz"),
        ending("city", "Graz", valid_from="2020-01-01"),
        ending("city", "Graz", subject={"name": "PO-8"}),
        ending("unheard_of", "Graz"),
        ending("ceo", "Nobody"),
    ],
)
def test_what_does_not_hold_cannot_end(world, stated):
    world.say("registry", "city", "Graz")
    before = world.ledger()
    assert world.editor.refusal("POST", "/statements", stated)["field"] == "value"
    assert world.ledger() == before
