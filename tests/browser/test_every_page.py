"""What holds on every page. `visit` also fails each test in which a request is meant for another host."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import REVIEW, SIGNED_OUT, STAFF, fill

PHONE = {"width": 360, "height": 740}
MARKUP = '"></title><img src=x id=injected>'


def in_light_and_dark(axe, page):
    def text_colour():
        return page.evaluate("getComputedStyle(document.body).color")

    light, ink = axe(page), text_colour()
    page.emulate_media(color_scheme="dark")
    page.reload()  # The admin chooses its colours as it loads.
    assert text_colour() != ink
    return light + [f"In the dark, {violation}" for violation in axe(page)]


@pytest.mark.parametrize("path", [*REVIEW, *STAFF])
def test_no_page_has_a_serious_violation(world, visit, axe, path):
    page = visit(path.format(**fill(world)), world.staff_email if path in STAFF else world.editor_email)
    assert page.evaluate("performance.getEntriesByType('navigation')[0].responseStatus") == 200
    assert in_light_and_dark(axe, page) == []


@pytest.mark.parametrize("path", SIGNED_OUT)
def test_nor_has_a_page_for_someone_signed_out(visit, axe, path):
    assert in_light_and_dark(axe, visit(path, None)) == []


def test_axe_finds_a_violation_that_is_there(visit, axe):
    page = visit("/sign-in/", None)
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert "button-name" in axe(page)[0]


def test_no_page_is_wider_than_a_phone(world, visit):
    ids, page = fill(world, "Norvik" * 12), visit(viewport=PHONE)
    for path in REVIEW:
        page.goto(f"./{path.format(**ids)}")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path


def test_markup_in_names_and_quotes_stays_text(world, visit):
    ids, page = fill(world, MARKUP), visit()
    for path in REVIEW:
        page.goto(f"./{path.format(**ids)}")
        expect(page.locator("main")).to_contain_text(MARKUP)
        assert page.locator("#injected").count() == 0, path
    page.goto("agent/?status=applied")
    page.locator(".current [name=why]").fill(MARKUP)
    page.locator(".current").get_by_role("button", name="Accept").click()
    expect(page.locator(".answer q")).to_have_text(MARKUP)
    assert page.locator("#injected").count() == 0
