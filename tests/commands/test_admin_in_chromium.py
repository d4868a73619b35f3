"""From an empty install to a first write, and then each kind of admin page, in a real browser."""

import re
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.commands.test_serve import serving

CHROMIUM = shutil.which("chromium")
PASSWORD = "plum-harbour-91"
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")


class Visit:
    """Collects what is wrong with each page, so that one run names it all."""

    def __init__(self, browser, url):
        self.page, self.faults = browser.new_page(base_url=url), []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("request", lambda sent: sent.url.startswith(url) or self.faults.append(sent.url))

    def inspect(self):
        page = self.page
        page.wait_for_load_state()
        page.add_style_tag(content="* { transition: none !important }")
        for scheme, width in (("dark", 375), ("light", 1280)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 800})
            page.evaluate("dark => document.documentElement.classList.toggle('dark', dark)", scheme == "dark")
            for violation in Axe().run(page).response["violations"]:
                if violation["impact"] in ("serious", "critical"):
                    self.faults += [(page.url, scheme, violation["id"], node["html"]) for node in violation["nodes"]]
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


def test_an_empty_install_reaches_a_first_write_on_accessible_pages(installation):
    with serving(installation, "--workers=1") as (_, url, welcome), sync_playwright() as playwright:
        visit = Visit(playwright.chromium.launch(executable_path=CHROMIUM), url)
        visit.open("/sign-in/")
        first_write(visit, re.search(r"http\S+/first-run/\S+", welcome)[0])
        hand_over_to_an_admin(visit)
        look_around(visit)
    assert not visit.faults, "\n".join(map(str, visit.faults))
