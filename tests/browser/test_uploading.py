from playwright.sync_api import expect

from tests.browser.test_every_page import MARKUP, PHONE


def test_a_sheet_is_previewed_as_text_and_then_loaded(world, visit, axe):
    page = visit("upload/", viewport=PHONE)
    sheet = 'name,city\n"{}",Oslo\n'.format(MARKUP.replace('"', '""'))
    page.set_input_files("#file", {"name": "orders.csv", "mimeType": "text/csv", "buffer": sheet.encode()})
    expect(page.locator("#upload-result")).to_contain_text(MARKUP)
    assert (page.locator("#injected").count(), axe(page), world.cards()) == (0, [], [])
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.get_by_role("button", name="Load 1 change").click()
    expect(page.locator("#announcer")).to_contain_text("Loaded")
    expect(page.locator("#waiting")).to_have_text("1")
