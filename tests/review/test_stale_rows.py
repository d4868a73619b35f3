"""A row cannot overrule what its editor never saw, and each of its actions takes a reason."""

import pytest

from tests.review.pages import Pages
from tests.review.stories import entity_of, merged, statuses


@pytest.mark.parametrize("first", ["Accept", "Override"])
@pytest.mark.parametrize("place", ["agent/", "ledger/", "entity"])
def test_an_undo_is_refused_after_anothers_answer(world, pages, place, first):
    merged(world)
    stale, other = pages.read(entity_of(world, "Norvik") if place == "entity" else place), Pages(world, world.owner)
    other.press(other.read("agent/"), first)
    entries = len(world.ledger())
    refused = pages.press(stale, "Undo", why="Half typed", htmx=place != "entity")
    assert refused.status_code == 409 and f"{world.owner} has just decided" in refused.text
    assert len(world.ledger()) == entries
    if first == "Accept":
        assert "Half typed" in refused.text
        assert pages.press(refused.text, "Undo", htmx=False).status_code == 200


def test_an_answer_on_another_pair_is_no_obstacle(world, pages):
    merged(world, "Brixby")
    stale, other = pages.read("agent/"), Pages(world, world.owner)
    merged(world)
    other.press(other.read("agent/"), "Accept")
    assert pages.press(stale, "Undo").status_code == 200
    assert statuses(world) == ["accepted", "reverted"]


def test_an_undo_in_an_old_tab_does_not_take_back_ones_own_later_answer(world, pages):
    merged(world)
    stale = pages.read("agent/")
    pages.press(stale, "Override")
    assert pages.press(stale, "Undo").status_code == 409
    assert statuses(world) == ["overridden"]


def test_merging_after_all_is_refused_once_another_has_tried_and_undone_it(world, pages):
    merged(world)
    stale, other = pages.press(pages.read("agent/"), "Undo").text, Pages(world, world.owner)
    other.press(other.press(other.read("agent/"), "Merge after all").text, "Undo")
    assert pages.press(stale, "Merge after all").status_code == 409


def test_accepting_after_all_is_refused_once_another_has_tried_and_undone_it(world, pages):
    world.say("erp", "status", "open")
    stale, other = pages.press(pages.read("ledger/"), "Undo").text, Pages(world, world.owner)
    other.press(other.press(other.read("ledger/"), "Accept after all").text, "Undo accepting")
    assert pages.press(stale, "Accept after all").status_code == 409
    assert world.values("status") == []


def test_a_split_is_refused_after_anothers_decision_on_the_entity(world, pages):
    merged(world)
    stale, other = pages.read(entity_of(world, "Norvik") + "sources/"), Pages(world, world.owner)
    other.press(other.read("agent/"), "Accept")
    refused = pages.press(stale, "Split off", htmx=False, sources="registry")
    assert refused.status_code == 409 and "has just decided" in refused.text


@pytest.mark.parametrize(
    ("path", "buttons"),
    [
        ("", ["Accept", "Undo"]),
        ("agent/", ["Undo", "Merge after all", "Undo"]),
        ("ledger/", ["Undo", "Accept after all", "Undo accepting"]),
    ],
)
def test_each_action_keeps_its_reason_and_refuses_a_bad_one(world, pages, no_grace, path, buttons):
    merged(world)
    world.say("mail", "city", "Oslo")
    world.say("erp", "status", "open")
    page = pages.read(path)
    for number, button in enumerate(buttons):
        assert pages.press(page, button, why="a\0b").status_code == 422
        page = pages.press(page, button, why=f"Reason {number}").text
    assert [entry["why"] for entry in world.ledger() if entry["why"]][::-1] == [
        f"Reason {n}" for n in range(len(buttons))
    ]
