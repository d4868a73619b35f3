"""Editors at work, with keys and with the mouse."""

from playwright.sync_api import expect

from tests.review.stories import entity_of, firm, merged, statuses


def say_why(page, reason):
    page.keyboard.press("w")
    page.keyboard.type(reason)
    page.keyboard.press("Enter")


def test_the_queue_is_cleared_by_keys_alone(world, visit):
    world.say("mail", "tag", "red")
    world.say("mail", "tag", "blue")
    world.work()
    page = visit()
    for key, left in (("a", "1"), ("u", "2"), ("r", "1"), ("a", "0")):
        page.keyboard.press(key)
        expect(page.locator("#waiting")).to_have_text(left)
    expect(page.get_by_text("Nothing needs your judgment")).to_be_visible()
    assert world.values("tag") == ["blue"]


def test_a_merge_is_accepted_overridden_and_undone_by_keys(world, visit, axe):
    merged(world, "Brixby")
    merged(world)
    page = visit("agent/")
    row = page.locator(".current")
    page.keyboard.press("j")
    expect(row).to_contain_text("Brixby")
    page.keyboard.press("e")
    expect(row).to_contain_text("passed the confidence gate")
    for key, status in (("a", "accepted"), ("u", "applied"), ("o", "overridden"), ("u", "reverted")):
        say_why(page, f"So it is {status}, as you know.")
        page.keyboard.press(key)
        expect(row.locator(f".tag.{status}")).to_be_visible()
        assert statuses(world) == ["applied", status]
        assert f"So it is {status}, as you know." in [entry["why"] for entry in world.ledger()]
    assert axe(page) == []


def test_two_undos_trip_the_breaker_and_an_editor_switches_it_back_on(world, visit, axe):
    merged(world, "Brixby")
    merged(world)
    page = visit("agent/")
    banner = page.locator("#breaker")
    for name in ("Brixby", "Norvik"):
        expect(banner).not_to_contain_text("Governance is off")
        row = page.locator("[data-row]", has_text=name)
        row.get_by_role("button", name="Undo").click()
        expect(row).to_contain_text("Undid the merge")
    expect(banner).to_contain_text("Brixby / Brixby Ltd")
    assert not world.agent.ok("GET", "/status")["governance"]
    assert axe(page) == []
    page.keyboard.press("g")
    say_why(page, "Both were namesakes.")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Governance is on.")).to_be_visible()
    assert world.agent.ok("GET", "/status")["governance"]
    assert world.ledger()[0]["why"] == "Both were namesakes."


def test_the_second_editor_on_a_card_is_told_of_the_first(world, visit):
    world.say("mail", "city", "Oslo")
    first, second = visit(email=world.owner), visit()
    first.keyboard.press("a")
    expect(first.locator(".outcome")).to_contain_text("Accepted “Oslo”")
    second.keyboard.press("r")
    expect(second.locator(".current")).to_contain_text(f"{world.owner} has already answered")
    assert world.values("city") == ["Oslo"]


def test_the_ledger_is_worked_by_keys_and_loads_more_at_its_end(world, visit, monkeypatch):
    monkeypatch.setattr("review.views.ledger.ENTRIES_A_PAGE", 1)
    world.say("erp", "status", "open")
    world.say("registry", "city", "Oslo")
    page = visit("ledger/")
    page.keyboard.press("j")
    expect(page.locator("[data-row]")).to_have_count(2)
    page.keyboard.press("j")
    for key, offered, values in (
        ("u", "Accept after all", []),
        ("a", "Undo accepting", ["open"]),
        ("u", "Accept after all", []),
    ):
        page.keyboard.press(key)
        expect(page.locator(".current").get_by_role("button", name=offered)).to_be_visible()
        assert world.values("status") == values


def test_the_help_lists_the_keys_and_no_key_acts_behind_it(world, visit, axe):
    merged(world)
    page = visit("agent/")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Override it with the opposite")
    page.keyboard.press("o")
    assert axe(page) == []
    page.keyboard.press("Escape")
    page.keyboard.press("a")
    expect(page.locator(".tag.accepted")).to_be_visible()


def test_an_entity_is_read_as_of_a_date_and_leads_to_its_neighbour(world, visit):
    world.say("registry", "ceo", {"name": "Ana Berg"}, subject=firm("Norvik"))
    world.say("registry", "ceo", {"name": "Tom Quist"}, subject=firm("Norvik"), on=9)
    page = visit(entity_of(world, "Norvik"))
    expect(page.locator("#facts")).to_contain_text("Tom Quist")
    page.get_by_label("What held on").fill("2025-03-05")
    page.get_by_role("button", name="Show").click()
    expect(page.locator("#facts")).to_contain_text("Ana Berg")
    page.locator("#neighbours").get_by_role("link", name="Norvik has Ana Berg as its ceo.").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ana Berg")
    expect(page.locator("#neighbours")).to_contain_text("Norvik")
