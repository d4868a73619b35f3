"""Editors at work, with keys and with the mouse."""

from playwright.sync_api import expect

from tests.attention.conftest import dispute, teach
from tests.review.stories import entity_of, firm, merged, statuses


def say_why(page, reason):
    page.keyboard.press("w")
    page.keyboard.type(reason)
    page.keyboard.press("Enter")


def press(page, key, then):
    page.keyboard.press(key)
    expect(page.locator("#progress")).to_have_text(then)


def test_today_is_cleared_by_keys_alone(world, visit, axe):
    for number in range(11):
        dispute(world, number, Graz="carrier", Linz="mail")
    world.work()
    page = visit()
    press(page, "1", "1 of 10 answered")
    press(page, "u", "0 of 10 answered")
    page.keyboard.press("v")
    page.keyboard.type("Wels")
    press(page, "Enter", "1 of 10 answered")
    for answered in range(2, 11):
        press(page, "0", f"{answered} of 10 answered")
    expect(page.get_by_text("You are done for today")).to_be_in_viewport()
    assert axe(page) == []
    press(page, "t", "10 of 11 answered")
    page.wait_for_selector(".current")
    press(page, "1", "11 of 11 answered")
    assert world.values("city") == ["Graz", "Wels"]


def test_a_refused_value_keeps_the_keyboard_in_its_field(world, visit, no_grace):
    world.say("mail", "budget", 5)
    page = visit()
    for key in ("v", *"plenty", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("[name=value][aria-invalid]")).to_be_focused()
    expect(page.locator(".current")).not_to_contain_text("as it stands now")
    for key in ("Control+a", "7"):
        page.keyboard.press(key)
    press(page, "Enter", "1 of 1 answered")
    assert world.values("budget") == [7]
    page.keyboard.press("u")
    expect(page.locator("#announcer")).to_have_text("Undone")


def test_an_offer_and_the_cards_that_it_clears_come_without_a_reload(world, visit, axe):
    teach(world, range(11))
    for number in (20, 21, 22):
        dispute(world, number, Graz="carrier", Linz="mail")
    world.work()
    page = visit(email=world.owner)
    press(page, "Enter", "1 of 3 answered")
    world.work()
    expect(page.get_by_text("Make this a standing rule?")).to_be_visible()
    page.keyboard.press("j")
    page.keyboard.press("e")
    expect(page.locator(".current .sample li")).to_have_count(2)
    assert axe(page) == []
    press(page, "Enter", "2 of 2 answered")
    expect(page.get_by_text("This needs no answer now.")).to_have_count(2)
    press(page, "u", "1 of 4 answered")
    expect(page.locator("[data-open]")).to_have_count(3)


def test_cards_are_answered_in_bulk_and_undone_by_keys(world, visit, axe):
    for tag in ("red", "blue", "green"):
        world.say("mail", "tag", tag)
    page = visit("waiting/")
    for key in ("x", "j", "j", "x", "Shift+W", *"Seen", "Enter", "Shift+A"):
        page.keyboard.press(key)
    expect(page.locator(".current")).to_contain_text("Answered 2 cards in bulk.")
    assert (world.values("tag"), world.ledger()[0]["why"]) == (["green", "red"], "Seen")
    assert axe(page) == []
    page.keyboard.press("u")
    expect(page.locator(".brief")).to_have_count(3)
    assert world.values("tag") == []
    for key in "je":
        page.keyboard.press(key)
    expect(page.locator(".current.open")).to_be_focused()
    page.keyboard.press("r")
    expect(page.locator("#waiting")).to_have_text("2")
    for key in ("*", "Shift+M"):
        page.keyboard.press(key)
    expect(page.locator(".current")).to_contain_text("Skipped 2 cards")


def test_a_rule_is_made_after_its_preview_and_then_suspended(world, visit):
    world.say("mail", "city", "Oslo")
    page = visit("automatic/rules/")
    page.keyboard.press("n")
    page.get_by_label("Trust").select_option("mail")
    page.get_by_label("city").check()
    expect(page.get_by_role("button", name="Make this rule")).to_have_count(0)
    page.get_by_role("button", name="Preview").click()
    expect(page.locator(".sample")).to_contain_text("Oslo")
    page.get_by_role("button", name="Make this rule").click()
    expect(page.locator(".current")).to_contain_text("Trust “mail” on city")
    assert world.values("city") == ["Oslo"]
    page.keyboard.press("s")
    expect(page.locator("#suspended")).to_contain_text("A standing rule is suspended.")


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


def test_the_second_editor_on_a_card_is_told_of_the_first(world, visit, no_grace):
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
