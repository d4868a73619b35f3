"""Undeclared predicates, grants, and all else that routes slots again."""

import pytest

from governance import tasks


def contested(world):
    return [fact["contested"] for fact in world.facts()]


def test_the_receipt_names_the_nearest_declared_predicate(world):
    claim = world.say("mail", "Order Status", "open")
    assert (claim["undeclared_predicate"], claim["nearest_predicate"]) == ("Order Status", "status")
    assert "undeclared_predicate" not in world.say("mail", "TAX-ID", "7")


@pytest.mark.parametrize(("option", "values"), [("one", ["south"]), ("many", ["north", "south"])])
def test_one_card_settles_a_cardinality_and_can_be_undone(world, option, values):
    world.say("registry", "dock", "north")
    assert world.cards() == []
    world.say("registry", "dock", "south", on=2)
    assert contested(world) == [True, True]
    entry = world.answer(world.card("cardinality"), option)
    assert (world.values("dock"), any(contested(world)), world.cards()) == (values, False, [])
    world.undo(entry)
    assert (contested(world), len(world.cards(kind="cardinality"))) == ([True, True], 1)


def test_a_cardinality_card_retires_when_the_values_no_longer_meet(world):
    world.say("registry", "dock", "north")
    world.undo(world.say("registry", "dock", "south", on=2)["entry"])
    assert (contested(world), world.cards()) == ([False], [])


def test_declaring_a_predicate_reads_its_claims_again(world):
    for source, value in (("mail", "October 6, 2026"), ("carrier", "2026-10-06"), ("chat", "soon")):
        world.say(source, "arrival", value)
    world.set_up(predicates=[{"name": "arrival", "value": "date", "many": False}])
    assert world.values("arrival") == ["2026-10-06"]
    assert [(card["value"], card["reason"]) for card in world.cards()] == [("soon", "unreadable")]


def test_declaring_an_entity_predicate_turns_names_into_entities(world):
    world.say("registry", "maker", "Quillmoor")
    world.set_up(predicates=[{"name": "maker", "value": "entity", "many": False}])
    assert world.values("maker") == [
        {"id": world.editor.all("/entities", name="quillmoor")[0]["id"], "name": "Quillmoor"}
    ]


def test_an_alias_takes_over_an_undeclared_predicate(world):
    world.say("mail", "arrival", "October 6, 2026")
    world.say("carrier", "due", "2026-10-06")
    world.set_up(predicates=[{"name": "due", "aliases": ["arrival"]}])
    assert (world.values("due"), world.cards()) == (["2026-10-06"], [])
    assert "arrival" not in [predicate["name"] for predicate in world.agent.all("/predicates")]


def test_a_grant_reaches_waiting_claims_and_its_removal_leaves_facts_alone(world):
    world.say("carrier", "city", "Graz")
    world.say("talk", "tag", "heavy", author=world.editor_email, text="It is heavy.")
    granted = {
        "sources": [{"key": "carrier", "settles": ["city"]}],
        "members": [{"email": world.editor_email, "owns": ["*"]}],
    }
    world.set_up(**granted)
    assert (sorted(fact["rule"] for fact in world.facts()), world.cards()) == (["owner", "settled"], [])
    world.set_up(sources=[{"key": "carrier", "settles": []}])
    assert world.say("carrier", "city", "Linz", on=2)["status"] == "conflict"
    assert world.values("city") == ["Graz"]


def test_a_change_that_reaches_many_slots_is_left_to_the_worker(world, monkeypatch):
    world.batch([world.observation("carrier", "city", "Graz", subject={"name": f"PO-{n}"}) for n in range(600)])
    world.work()
    rings = []
    for module in ("change", "tasks"):
        monkeypatch.setattr(f"governance.{module}.ring", lambda *asked: rings.append(asked))
    world.set_up(sources=[{"key": "carrier", "settles": ["city"]}])
    assert (world.agent.ok("GET", "/status")["busy"], rings) == (True, [("work", world.id)])
    tasks.sweep()
    assert [asked[:2] for asked in rings].count(("work", world.id)) == 2
    for _ in range(3):
        tasks.work(world.id)
    assert (len(world.facts()), world.agent.ok("GET", "/status")) == (
        600,
        {"governance": True, "busy": False, "cards": 0},
    )


def test_a_stored_number_is_not_ambiguous_when_read_again(world):
    world.say("carrier", "budget", 1.234)
    world.set_up(sources=[{"key": "carrier", "settles": ["budget"]}])
    assert world.values("budget") == [1.234]


def test_accepting_a_value_of_unknown_cardinality_overrules_no_other(world):
    world.say("mail", "dock", "north")
    world.say("chat", "dock", "south")
    world.answer(world.cards(kind="claim")[0], "accept")
    assert world.ledger()[0]["summary"].startswith("Accepted “north” as")
    world.answer(world.card("cardinality"), "one")
    assert [option["value"] for option in world.card("conflict")["options"]] == ["north", "south", None]
