"""Previewing, retracting, undoing and erasing, and how each then shows."""

import re

import pytest

from governance import backlog
from tests.attention.conftest import order
from tests.review.pages import HTMX, Pages, words
from tests.review.stories import entity_of
from tests.world import World


def page_of(said):
    return f"observations/{said['observation']}/"


def test_a_source_is_previewed_then_retracted_then_restored_in_place(world, pages):
    world.say("mail", "status", "open")
    world.say("carrier", "status", "open")
    world.say("erp", "status", "lost", on=2)
    preview = pages.read("retractions/new/?source=erp")
    assert "Facts that fall 1 Values that return 1 The facts that fall PO-7 status lost" in words(preview)
    assert world.values("status") == ["lost"]

    listed = pages.press(preview, "Retract", htmx=False, why="A bad export").text
    assert "had said. A bad export 1 observation" in words(listed)
    assert world.values("status") == ["open"]
    assert pages.press(preview, "Retract", htmx=False).text.count("had said.") == listed.count("had said.")

    assert f"Undone by {world.editor_email}" in pages.press(listed, "Undo").text
    assert world.values("status") == ["lost"]
    for htmx in (True, False):
        assert "has already undone this" in pages.press(listed, "Undo", htmx=htmx).text


def test_a_token_is_chosen_from_the_list(world, pages):
    world.say("erp", "status", "open")
    token = re.search(r'<option value="(\d+)">scribe', pages.read("retractions/"))[1]
    pages.press(pages.read(f"retractions/new/?token={token}"), "Retract", htmx=False)
    assert world.facts() == []


@pytest.mark.parametrize(
    ("query", "status"),
    [("", 422), ("source=erp&token=1", 422), ("source=nobody", 404), ("import=x", 404), ("source=%00", 422)],
)
def test_a_bad_target_is_refused(pages, query, status):
    assert pages.client.get(f"{pages.root}retractions/new/?{query}").status_code == status


def test_a_large_retraction_shows_its_progress_until_it_ends(world, pages, monkeypatch):
    monkeypatch.setattr(backlog, "SLOTS_PER_TURN", 2)
    world.batch([world.observation("erp", "status", "open", subject=order(number)) for number in range(5)])
    listed = pages.press(pages.read("retractions/new/?source=erp"), "Retract", htmx=False).text
    assert "0 of 5 slots done" in listed
    polled = re.search(r'hx-get="([^"]+/progress/)"', listed)[1]
    backlog.route_stale_slots(world.id)
    assert "2 of 5 slots done" in pages.client.get(polled, headers=HTMX).text
    world.work()
    assert words(pages.client.get(polled, headers=HTMX).text) == "Finished."


def test_an_observation_shows_its_lineage_and_claims(world, pages):
    first = world.say("mail", "city", "Graz", ref="m1", author="ida@example.com", text="It is Graz.")
    lineage = {"revises": {"source": "mail", "ref": "m1"}, "derived_from": [{"source": "chat", "ref": "c9"}]}
    second = world.say("mail", "city", "Linz", ref="m2", on=2, **lineage)
    old, new = words(pages.read(page_of(first))), words(pages.read(page_of(second)))
    for shown in ("Observation revised", "mail ida@example.com", "Written by scribe", "Revised by mail · m2"):
        assert shown in old
    assert "PO-7 city Graz superseded It is Graz." in old
    assert "Revises mail · m1 Derives from chat · c9 not received" in new
    assert "PO-7 city Linz waiting" in new


def test_an_observation_is_retracted_and_restored_on_its_page(world, pages):
    said = world.say("erp", "status", "open")
    assert page_of(said) in pages.read(entity_of(world, "PO-7"))
    retracted = pages.press(pages.read(page_of(said)), "Retract", htmx=False).text
    assert "PO-7 status open retracted" in words(retracted)
    entity = words(pages.read(entity_of(world, "PO-7")))
    assert "No fact about it holds now" in entity
    assert "status open withdrawn" in entity
    pages.press(retracted, "Undo", htmx=False)
    assert world.values("status") == ["open"]


def test_erasing_needs_a_tick_and_leaves_the_words_on_no_page(world):
    said = world.say("registry", "city", "Hiddenby", text="She lives in Hiddenby.", author="Hiddenby's mayor")
    believed, entity = world.ledger()[0]["at"][:19], entity_of(world, "PO-7")
    admin = Pages(world, world.admin_email)
    asked = admin.read(f"{page_of(said)}erase/")
    assert "This cannot be undone." in asked
    assert admin.press(asked, "Erase for good", htmx=False).status_code == 422
    assert world.values("city") == ["Hiddenby"]

    erased = admin.press(asked, "Erase for good", htmx=False, understood="on").text
    assert "Its words were erased." in erased
    assert 'name="undo"' not in erased + admin.read("retractions/")
    assert "city [erased] withdrawn" in words(admin.read(entity))
    assert "Its words were erased." in admin.read(f"{entity}sources/")
    for path in (page_of(said), entity, f"{entity}?known_at={believed}", f"{entity}sources/", "retractions/"):
        assert "Hiddenby" not in admin.read(path)


def test_each_action_needs_its_role_and_its_base(world, pages):
    said = world.say("erp", "status", "open")
    viewer, stranger = Pages(world, world.viewer_email), Pages(other := World(), other.admin_email)
    assert "/act/" not in viewer.read(page_of(said))
    assert "/erase/" not in pages.read(page_of(said))
    for who, path, status in (
        (viewer, "retractions/new/?source=erp", 403),
        (viewer, f"{page_of(said)}act/", 403),
        (pages, f"{page_of(said)}erase/", 403),
        (stranger, f"{page_of(said)}act/", 404),
        (stranger, f"{page_of(said)}erase/", 404),
    ):
        assert who.client.post(who.root + path, {"understood": "on"}).status_code == status
    assert world.values("status") == ["open"]
