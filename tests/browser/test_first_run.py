"""From an empty install to a first write, and then each kind of admin page, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.commands.test_serve import serving
from tests.installation import Installation, own_database

PASSWORD = "plum-harbour-91"


@pytest.fixture
def empty_install(tmp_path):
    """Its address, and the link that makes its first staff account."""
    with own_database() as database, serving(Installation(tmp_path, database), "--workers=1") as (_, url, welcome):
        yield url, re.search(r"http\S+/first-run/\S+", welcome)[0]


class Visit:
    """Collects what is wrong with each page, so that one run names it all."""

    def __init__(self, page, axe):
        self.page, self.axe, self.faults = page, axe, []

    def inspect(self):
        page = self.page
        page.wait_for_load_state()
        page.add_style_tag(content="* { transition: none !important }")
        for scheme, width in (("dark", 375), ("light", 1280)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 800})
            page.evaluate("dark => document.documentElement.classList.toggle('dark', dark)", scheme == "dark")
            self.faults += [(page.url, scheme, violation) for violation in self.axe(page)]
            if page.evaluate("document.documentElement.scrollWidth") > width:
                self.faults.append((page.url, f"wider than {width}"))

    def open(self, path):
        assert self.page.goto(path).ok
        self.inspect()

    def press(self, name):
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=name, exact=True).click()
        self.inspect()

    def choose_password(self, button):
        self.page.fill("[name=new_password1]", PASSWORD)
        self.page.fill("[name=new_password2]", PASSWORD)
        self.page.get_by_role("button", name=button).click()


def first_write(visit, link):
    page = visit.page
    visit.open(link)
    page.get_by_label("Email").fill("staff@example.com")
    visit.choose_password("Create the account")
    page.wait_for_url(re.compile("/base/add/"))  # Until its scripts have loaded, typing a name fills in no slug.
    page.locator("[name=name]").press_sequentially("Ops <b>")
    visit.inspect()
    page.get_by_label("Purchasing").check()
    visit.press("Save")
    visit.press("Save")
    page.get_by_role("button", name="Send it from this page").click()
    expect(page.get_by_text("Written.")).to_be_visible(timeout=30_000)
    expect(page.locator("#receipt")).to_contain_text("pending")
    visit.inspect()
    page.get_by_role("link", name="Go to Review").click()
    page.wait_for_url("/review/ops-b/**")


def hand_over_to_an_admin(visit):
    page = visit.page
    page.goto("/admin/graph/member/add/")
    visit.press("Save")  # With errors.
    page.fill("[name=email]", "admin@example.com")
    page.select_option("[name=role]", "admin")
    visit.press("Save and continue editing")
    visit.press("Invite")
    visit.open(page.locator("code").inner_text())
    visit.choose_password("Save and sign in")
    page.wait_for_url("/review/ops-b/**")


def look_around(visit):
    page = visit.page
    for path in ("", "graph/claim/", "graph/token/1/history/", "graph/member/1/delete/", "graph/source/1/history/"):
        visit.open(f"/admin/{path}")
    page.locator("#content tbody a").first.click()
    visit.inspect()
    page.goto("/admin/graph/token/")
    page.locator("[name=_selected_action]").check()
    visit.inspect()
    page.goto("/admin/graph/predicate/")
    page.get_by_text("Filters").first.click()
    visit.inspect()


def test_an_empty_install_reaches_a_first_write_on_accessible_pages(empty_install, new_context, axe):
    url, first_run_link = empty_install
    visit = Visit(new_context(url).new_page(), axe)
    visit.open("/sign-in/")
    first_write(visit, first_run_link)
    hand_over_to_an_admin(visit)
    look_around(visit)
    assert not visit.faults, "\n".join(map(str, visit.faults))
