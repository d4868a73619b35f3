"""Correcting a value and adding a fact, on the entity's page."""

import re

import pytest

from tests.review.pages import Pages, words
from tests.review.stories import entity_of
from tests.world import day


def open_form(world, pages, link):
    page = pages.read(entity_of(world, "PO-7"))
    return pages.client.get(re.search(rf'href="([^"?]+)\??"[^>]*>{link}', page)[1]).text


def save(pages, form, **typed):
    return pages.press(form, "Save in my name", htmx=False, **typed)


def test_a_wrong_value_never_held_and_an_undo_brings_it_back(world, pages):
    world.say("registry", "city", "Graz")
    done = save(pages, open_form(world, pages, "It was wrong"), value="Linz", why="A typo").text
    assert world.values("city") == world.values("city", valid_at=day(2)) == ["Linz"]
    assert "Stated “Linz” as the city of PO-7, in place of “Graz”." in done
    assert "A typo" in [entry["why"] for entry in world.ledger()]
    pages.press(done, "Undo", htmx=False)
    assert world.values("city") == ["Graz"]


def test_a_changed_value_stays_as_history(world, pages):
    world.say("registry", "city", "Graz")
    save(pages, open_form(world, pages, "It has changed"), value="Linz", valid_from="2025-03-05")
    assert (world.values("city", valid_at=day(2)), world.values("city", valid_at=day(6))) == (["Graz"], ["Linz"])


def test_one_of_several_values_is_corrected_but_not_replaced_by_a_change(world, pages):
    world.say("registry", "tag", "steel")
    assert "/changed/" not in pages.read(entity_of(world, "PO-7"))
    save(pages, open_form(world, pages, "Add a fact"), predicate="tag", value="urgent")
    save(pages, open_form(world, pages, "It was wrong"), value="iron")
    assert world.values("tag") == ["iron", "urgent"]


def test_an_entity_on_an_undeclared_predicate_is_corrected_to_an_entity(world, pages):
    world.say("registry", "buyer", {"name": "Ida Berg"})
    save(pages, open_form(world, pages, "It was wrong"), value="Tom Quist")
    assert world.facts()[0]["value"]["name"] == "Tom Quist"


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"value": "a great deal"}, "value"),
        ({"value": " "}, "value"),
        ({"value": "5\0"}, "value"),
        ({"predicate": "ceo", "value": "x" * 501}, "value"),
        ({"predicate": "unheard_of"}, "predicate"),
        ({"valid_from": "soon"}, "valid_from"),
        ({"valid_from": "2026-02-01", "valid_to": "2026-01-01"}, "valid_to"),
    ],
)
def test_an_error_stands_beside_its_field_and_keeps_the_reason(world, pages, typed, field):
    world.say("registry", "city", "Graz")
    before = world.ledger()
    refused = save(
        pages, open_form(world, pages, "Add a fact"), **{"predicate": "budget", "value": "5", "why": "Agreed"} | typed
    )
    assert refused.status_code == 422
    assert re.findall(r'class="errorlist" id="id_(\w+)_error"', refused.text) == [field]
    assert 'name="why" value="Agreed"' in refused.text
    assert world.ledger() == before


@pytest.mark.parametrize("link", ["It was wrong", "It has changed", "Add a fact"])
@pytest.mark.parametrize("others_link", ["It was wrong", "It has changed"])
def test_another_editors_word_is_not_overwritten_unseen(world, pages, link, others_link):
    world.say("registry", "city", "Graz")
    form, other = open_form(world, pages, link), Pages(world, world.owner)
    save(other, open_form(world, other, others_link), value="Wien")
    assert "Nothing was changed" in words(save(pages, form, predicate="city", value="Linz").text)
    assert world.values("city") == ["Wien"]


def test_a_viewer_is_offered_nothing_and_refused(world, pages):
    world.say("registry", "city", "Graz")
    viewer = Pages(world, world.viewer_email)
    assert not re.search("/add/|/wrong/|/changed/", viewer.read(entity_of(world, "PO-7")))
    for link in ("It was wrong", "Add a fact"):
        assert save(viewer, open_form(world, pages, link), predicate="city", value="Linz").status_code == 403


def test_a_fact_is_amended_only_on_its_own_entitys_page(world, pages):
    world.say("registry", "city", "Graz")
    [fact] = world.facts()
    world.say("registry", "city", "Wien", subject={"name": "PO-8"})
    for fact_id in (fact["id"], "9" * 30):
        address = f"{pages.root}{entity_of(world, 'PO-8')}facts/{fact_id}/wrong/"
        assert pages.client.post(address, {"value": "Linz"}).status_code == 409
    assert world.values("city") == ["Graz", "Wien"]


@pytest.mark.parametrize(("predicate", "value"), [("tag", "steel"), ("budget", 12.5), ("new", 7), ("new", True)])
def test_an_ended_value_stays_as_history(world, pages, predicate, value):
    world.say("registry", predicate, value)
    form = open_form(world, pages, "It has ended")
    assert "did not hold at that time" in save(pages, form, valid_from="2020-01-01").text
    assert [save(pages, form, valid_from=bad).status_code for bad in ("soon", "9" * 600)] == [422, 422]
    save(pages, form, valid_from="2025-03-05")
    assert (world.values(predicate, valid_at=day(2)), world.values(predicate)) == ([value], [])


def test_of_two_namesakes_the_chosen_one_is_ended(world, pages):
    world.set_up(predicates=[{"name": "member", "value": "entity", "many": True}])
    for key in "ab":
        world.say("registry", "member", {"name": "Ida Berg", "type": "person", "key": key})
    first, second = world.facts()
    stated = {"entity": first["subject"]["id"], "predicate": "member", "value": "Ida Berg", "ends": True}
    assert "Several" in world.editor.refusal("POST", "/statements", stated)["message"]
    save(pages, pages.read(f"{entity_of(world, 'PO-7')}facts/{second['id']}/ended/"))
    assert [fact["value"] for fact in world.facts()] == [first["value"]]
