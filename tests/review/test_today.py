"""An editor's day, and the cards that wait beyond it."""

import re

import pytest

from tests.attention.conftest import dispute, later, order, teach
from tests.review.pages import HTMX, Pages, words
from tests.review.stories import held
from tests.world import World


def open_ids(page):
    return re.findall(r'<article id="card-(\d+)"[^>]* data-open', page)


def ticks(page):
    return re.findall(r'form="bulk" name="cards" value="([^"]+)"', page)


def changes(pages, **shown):
    return pages.client.get(pages.root + "today/changes/", shown, headers=HTMX).text


def test_a_day_is_ten_answers_until_the_editor_takes_more(world, pages):
    for number in range(13):
        dispute(world, number, Graz="carrier", Linz="mail")
    for left in range(10, 0, -1):
        page = pages.read()
        assert len(open_ids(page)) == left
        pages.press(page, "None of these")
    end = pages.read()
    assert not open_ids(end) and "You answered 10 cards." in end and "3 cards can wait" in end
    assert len(open_ids(Pages(world, world.owner).read())) == 3
    with later(days=1):
        assert len(open_ids(pages.read())) == 3
    assert "10 of 13 answered" in pages.press(end, "Take ten more", htmx=False).text


def test_undoing_a_merge_gives_the_answer_back(world, pages):
    held(world)
    answered = pages.press(pages.read(), "Merge").text
    assert "1 of" in words(pages.read())
    pages.press(answered, "Undo")
    assert "0 of 1 answered" in pages.read()


def test_a_card_in_grace_waits_and_today_says_why(world, pages):
    world.say("mail", "city", "Oslo")
    assert "1 card is in grace" in pages.read() and "Take ten more" not in pages.read().split("<dialog")[0]
    assert "in grace" in pages.read("waiting/") and len(open_ids(pages.read("waiting/"))) == 1
    with later(hours=49):
        assert len(open_ids(pages.read())) == 1 and not open_ids(pages.read("waiting/"))


def test_the_recommendation_gives_its_reason_and_can_be_taken(world, pages):
    teach(world, range(2))
    dispute(world, 9, Linz="mail", Graz="carrier")
    page = pages.read()
    assert "Recommended: Graz." in page and "“carrier” right in 2 of 2" in page
    assert "Chose “Graz”" in pages.press(page, "Take it").text


def test_an_offer_is_shown_after_the_days_last_answer_with_its_preview(world, pages):
    dispute(world, 99, Graz="carrier", Linz="mail")
    teach(world, range(12))
    page = pages.read()
    assert len(open_ids(page)) == 1 and "12 of 12" in page
    assert "PO-99" in pages.read(re.search(r"automatic/rules/\d+/preview/", page)[0])
    answered = pages.press(page, "Make the rule").text
    assert world.cards() == []
    assert "Make this a standing rule?" in pages.press(answered, "Undo").text


def test_a_page_learns_what_has_changed_on_it(world, pages):
    for number in range(12):
        dispute(world, number, Graz="carrier", Linz="mail")
    shown = open_ids(page := pages.read())
    assert "<article" not in changes(pages, open=shown)
    Pages(world, world.owner).press(page, "None of these")
    changed = changes(pages, open=shown)
    assert f"{world.owner} has already answered" in changed
    assert len(open_ids(changed)) == 1 and open_ids(changed)[0] not in shown


def test_waiting_holds_the_rest_and_a_search_finds_todays_too(world, pages):
    for number in range(12):
        dispute(world, number, Graz="carrier", Linz="mail")
    world.say("mail", "tag", "red", subject=order(10))
    held(world)
    today, waiting = open_ids(pages.read()), open_ids(pages.read("waiting/"))
    assert sorted(today + waiting) == sorted(card["id"] for card in world.cards())
    found = {"name=po-1": 4, "name=PO-1&kind=claim": 1, "name=po&predicate=tag": 1, "name=hald": 1, "name=%25": 0}
    for query, count in (found | {"predicate=city": 12, f"name={'x' * 200}": 0}).items():
        assert len(open_ids(pages.read(f"waiting/?{query}"))) == count, query
    assert pages.client.get(pages.root + "waiting/?name=a%00").status_code == 422


@pytest.mark.parametrize("htmx", [True, False])
def test_bulk_answers_say_what_was_skipped_and_are_undone_together(world, pages, htmx):
    dispute(world, 1, Graz="carrier", Linz="mail")
    for tag in ("red", "blue"):
        world.say("mail", "tag", tag)
    page = pages.read("waiting/?name=po")
    assert "teach nothing" in page
    answered = pages.press(page, "Accept", cards=ticks(page), htmx=htmx).text
    assert all(told in words(answered) for told in ("Answered 2 cards", "PO-1 · city This kind of card does not"))
    assert world.values("tag") == ["blue", "red"] and "0 of 1 answered" in pages.read()
    assert "Undid 2 answers." in pages.press(answered, "Undo them all", htmx=htmx).text
    assert world.values("tag") == []


def test_bulk_answers_need_ticks_an_editor_and_this_bases_cards(world, pages):
    other = World()
    for base in (world, other):
        base.say("mail", "tag", "red")
    page = pages.read("waiting/")
    assert pages.press(page, "Accept").status_code == 422
    assert pages.press(page, "Accept", cards=ticks(page) * 201).status_code == 413
    assert Pages(world, world.viewer_email).press(page, "Accept", cards=ticks(page)).status_code == 403
    foreign = other.card("claim")["id"]
    assert "Answered 0 cards" in pages.press(page, "Accept", cards=[foreign]).text
    assert foreign not in changes(pages, open=[foreign])
    assert world.card("claim") and other.card("claim")


def test_an_undeclared_predicate_leads_an_admin_to_its_declaration(world, pages):
    world.say("mail", "shipped", "2026-10-06")
    world.say("chat", "shipped", "October 6, 2026")
    assert "This predicate is undeclared" in pages.read() and "Declare its type" not in pages.read()
    admin = Pages(world, world.admin_email)
    link = re.search(r'href="([^"]+)">Declare its type', admin.read())[1]
    assert "shipped" in words(admin.client.get(link).text).split()
