"""Spot checks, standing rules and an owner's word, and their entries in the Ledger."""

import pytest

from tests.attention.conftest import dispute, order
from tests.review.pages import Pages, words
from tests.review.stories import merged

NEW_RULE = "automatic/rules/new/?trust=source:carrier&predicates=city&prevails=on"


def test_a_spot_check_goes_into_the_record_and_is_undone_in_place(world, pages):
    world.say("erp", "status", "open", text="It is open.")
    page = pages.read("automatic/")
    assert page.count("<mark>It is open.</mark>") == 1 and "system of record" in page
    checked = pages.press(page, "Right").text
    assert "checked: right" in checked and "0 wrong of 1 checked" in pages.read("automatic/rules/")
    assert pages.press(page, "Wrong").status_code == 409
    wrong = pages.press(pages.press(checked, "Undo the check").text, "Wrong").text
    assert world.values("status") == [] and "1 wrong of 1 checked" in pages.read("automatic/rules/")
    pages.press(wrong, "Accept after all")
    assert world.values("status") == ["open"]


def test_an_automatic_merge_is_shown_with_its_reason(world, pages):
    merged(world)
    assert "legal form" in pages.read("automatic/")


@pytest.mark.parametrize("htmx", [True, False])
def test_a_rule_is_previewed_made_suspended_resumed_and_undone(world, pages, htmx):
    dispute(world, 1, Graz="carrier", Linz="mail")
    assert "Make this rule" not in pages.read("automatic/rules/new/")
    preview = pages.read(NEW_RULE)
    assert "PO-1 city Graz" in words(preview) and world.values("city") == []
    page = pages.press(preview, "Make this rule", why="They deliver.", htmx=False).text
    assert world.values("city") == ["Graz"]
    for button, state in (("Suspend", "suspended"), ("Resume", "active"), ("Undo", "undone")):
        page = pages.press(page, button, htmx=htmx).text
        assert [rule["state"] for rule in world.editor.all("/rules")] == [state]
        assert ("A standing rule is suspended" in page) == (state == "suspended")
    assert world.values("city") == []
    assert all(f"{done} a standing rule" in pages.read("ledger/") for done in ("Made", "Suspended", "Resumed", "Undid"))


@pytest.mark.parametrize("terms", ["trust=source:nobody", "trust=import:1", "trust=weighing:&predicates=nothing"])
def test_bad_terms_make_no_rule(world, pages, terms):
    assert "valid choice" in pages.client.post(f"{pages.root}automatic/rules/new/?{terms}").text
    assert world.editor.all("/rules") == []


def test_a_viewer_makes_no_rule(world):
    viewer = Pages(world, world.viewer_email)
    assert viewer.client.post(viewer.root + NEW_RULE).status_code == 403


def test_a_rule_that_undos_suspended_is_announced_on_every_page(world, pages):
    world.editor.ok("POST", "/rules", {"source": "carrier"})
    for number in (1, 2):
        world.undo(world.say("carrier", "city", "Graz", subject=order(number))["entry"])
    assert "1 standing rule is suspended, because people undid" in pages.read("facts/")
    assert "because people undid" not in pages.press(pages.read("automatic/rules/"), "Resume").text


def test_what_a_rule_set_aside_shows_both_sides_and_its_undo_asks_a_person(world, pages):
    world.editor.ok("POST", "/rules", {"source": "carrier", "prevails": True})
    world.say("carrier", "city", "Graz", text="It goes to Graz.")
    world.say("mail", "city", "Linz", text="It goes to Linz.")
    page = pages.read("ledger/")
    assert page.index("Set aside") < page.index("It goes to Graz.") < page.index("It goes to Linz.")
    pages.press(page, "Undo")
    assert world.card("conflict")


def test_a_retraction_is_undone_whatever_else_others_have_decided(world, pages):
    said = world.say("erp", "status", "open")
    world.editor.ok("POST", "/retractions", {"observation": said["observation"]})
    page = pages.read("ledger/")
    world.api(person=world.owner).ok("POST", "/rules", {"source": "carrier"})
    assert pages.press(page, "Undo").status_code == 200
    assert world.values("status") == ["open"]


@pytest.mark.parametrize("htmx", [True, False])
def test_an_owner_undoes_their_own_word_even_as_a_viewer(world, pages, htmx):
    world.set_up(members=[{"email": world.owner, "role": "viewer", "owns": ["budget"]}])
    own = world.owner_says("budget", 5)["entry"]
    others = world.say("erp", "status", "open")["entry"]
    owner = Pages(world, world.owner)
    assert "Nothing has been recorded on your word" in pages.read("automatic/my-word/")
    for row in (own, others):
        assert owner.client.post(f"{owner.root}ledger/{row}/act/", {"undo": others}).status_code == 403
    undone = owner.press(owner.read("automatic/my-word/"), "Undo", htmx=htmx).text
    assert f"Undone by {world.owner}" in undone and "Accept after all" not in undone.split("<dialog")[0]
    assert (world.values("budget"), world.values("status")) == ([], ["open"])
