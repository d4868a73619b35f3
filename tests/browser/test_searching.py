from playwright.sync_api import expect

from tests.review.stories import firm


def test_results_come_as_one_types_and_keys_open_them(world, visit):
    for name in ("Norvik", "Halden"):
        world.say("registry", "city", "Oslo", subject=firm(name))
    page = visit("search/")
    page.keyboard.type("hald")
    expect(page.locator(".hit h2 mark")).to_have_text(["Halden"])
    expect(page.locator("#announcer")).to_have_text("1 result")
    assert page.url.endswith("search/?q=hald")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("/")
    page.keyboard.type(" norvik")
    expect(page.locator(".hit")).to_have_count(2)
    for key in ("ArrowDown", "j", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_contain_text("Halden")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Search")
    expect(page.locator(".hit")).to_have_count(2)
