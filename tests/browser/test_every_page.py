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
    dark = axe(page)
    page.emulate_media(color_scheme="light")
    return light + [f"In the dark, {violation}" for violation in dark]


def violations_on(page, axe, paths, ids):
    """One base and one browser serve all the pages, since making them costs more than checking a page."""
    found = []
    for path in paths:
        response = page.goto(f"./{path}".format(**ids) if path in REVIEW else path.format(**ids))
        assert response.ok or path in SIGNED_OUT, path
        found += [f"{path}: {violation}" for violation in in_light_and_dark(axe, page)]
    return found


@pytest.mark.parametrize(("paths", "reader"), [(REVIEW, "editor_email"), (STAFF, "staff_email")])
def test_no_page_has_a_serious_violation(world, visit, axe, paths, reader):
    assert violations_on(visit(email=getattr(world, reader)), axe, paths, fill(world)) == []


def test_nor_has_a_page_for_someone_signed_out(visit, axe):
    assert violations_on(visit(email=None), axe, SIGNED_OUT, {}) == []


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
