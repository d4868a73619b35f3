"""The overview, and correcting, retracting and erasing by keyboard."""

from playwright.sync_api import expect

from governance import backlog
from tests.attention.conftest import order, teach
from tests.browser.pages import fill
from tests.browser.test_every_page import MARKUP, PHONE, in_light_and_dark


def press(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def test_a_value_is_corrected_and_restored_by_keys(world, visit, axe):
    page = visit(f"entities/{world.say('registry', 'budget', 5)['subject_id']}/")
    press(page, "x")
    expect(page.get_by_label("The right value")).to_be_focused()
    page.keyboard.type("plenty")
    press(page, "Enter")
    expect(page.locator(".for-value .errorlist")).to_be_visible()
    assert axe(page) == []
    page.get_by_label("The right value").fill("7")
    press(page, "Enter")
    assert world.values("budget") == [7]
    press(page, "u")
    assert world.values("budget") == [5]


def test_a_large_retraction_is_followed_to_its_end_and_undone(world, visit, axe, monkeypatch):
    monkeypatch.setattr(backlog, "SLOTS_PER_TURN", 2)
    world.batch([world.observation("erp", "status", "open", subject=order(number)) for number in range(3)])
    page = visit("retractions/new/?source=erp")
    press(page, "r")
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert in_light_and_dark(axe, page) == []
    world.work()
    expect(page.get_by_text("Finished.")).to_be_visible()
    page.keyboard.press("u")
    expect(page.locator(".current")).to_contain_text("Undone by")
    world.work()
    assert len(world.facts()) == 3


def test_no_key_erases_until_the_box_is_ticked(world, visit, axe):
    said = world.say("registry", "city", "Graz", text="It is Graz.")
    page = visit(f"observations/{said['observation']}/erase/", world.admin_email)
    assert in_light_and_dark(axe, page) == []
    page.keyboard.press("e")
    expect(page.get_by_role("checkbox")).to_be_focused()
    page.keyboard.press("x")
    press(page, "e")
    expect(page.locator("h1")).to_contain_text("erased")
    assert axe(page) == []


def test_the_overview_is_accessible_fits_a_phone_and_keeps_markup_as_text(world, visit, axe):
    fill(world)
    world.set_up(sources=[{"key": MARKUP, "copies": ["mail"]}])
    teach(world, range(3), wrong="mail chat")
    page = visit("overview/", viewport=PHONE)
    assert in_light_and_dark(axe, page) == []
    for summary in page.locator("main summary").all():
        summary.click()
    assert axe(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    expect(page.locator("main")).to_contain_text(MARKUP)
