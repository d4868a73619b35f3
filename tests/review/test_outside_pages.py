"""Recalls, answers and exports in Review."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from review.views.outside import NAMED_A_ROW, ROWS_IN_BRIEF
from tests.review.pages import Pages, words
from tests.review.stories import entity_of, firm
from tests.world import World

PART_OF = {"name": "part_of", "value": "entity", "many": True, "transitive": True, "inverse": "has_part"}


def sections(page):
    return {name: words(html) for name, html in re.findall(r'<section id="([^"]+)"(.*?)</section>', page, re.S)}


def cite(world, text="It goes to Graz.", **query):
    return world.agent.ok("POST", "/answers", {"text": text, "facts": [fact["id"] for fact in world.facts(**query)]})


def correct(world, value):
    world.editor.ok("POST", f"/facts/{world.facts(predicate='city')[0]['id']}/correct", {"value": value})
    world.work()


def test_a_recall_says_what_changed_and_what_holds_now_and_links_to_the_answer(world, pages):
    world.say("registry", "city", "Graz")
    answer = cite(world)
    assert "recalled" not in sections(pages.read("outside/"))["answers"]
    correct(world, "Linz")
    page = pages.read("outside/")
    shown = sections(page)
    assert list(shown) == ["recalls", "answers", "exports"]
    assert "PO-7 city Graz withdrawn Now Linz" in shown["recalls"] and entity_of(world, "PO-7") in page
    assert "recalled It goes to Graz. It cited PO-7 city Graz withdrawn" in shown["answers"]
    assert f"outside/answers/{answer['id']}/" in page.split('id="answers"')[0]
    assert "Now Linz" in sections(pages.read(f"outside/answers/{answer['id']}/"))["recalls"]


def test_an_erased_answer_shows_none_of_its_words(world, pages):
    said = world.say("registry", "city", "Graz", text="It goes to Graz, behind the old brewery.")
    answer = cite(world, "It goes behind the old brewery.")
    world.staff.ok("POST", f"/observations/{said['observation']}/erase", {})
    world.work()
    for page in (pages.read("outside/"), pages.read(f"outside/answers/{answer['id']}/")):
        assert "brewery" not in page and "Its words were erased." in page


@pytest.mark.parametrize(("kind", "extension"), [("csv", "csv"), ("jsonl", "jsonl"), ("turtle", "ttl")])
def test_a_viewer_exports_the_whole_base_as_in_the_api(world, kind, extension):
    world.say("registry", "city", "Graz")
    viewer = Pages(world, world.viewer_email)
    page = viewer.press(viewer.read("outside/"), "Export the whole base", htmx=False, format=kind).text
    file = viewer.client.get(re.search(r'href="([^"]+/file/)"', page)[1])
    assert b"Graz" in b"".join(file.streaming_content) and f'.{extension}"' in file["Content-Disposition"]
    assert [(one["by"], one["entities"]) for one in world.editor.all("/exports")] == [(world.viewer_email, None)]


def test_a_bad_export_and_another_bases_are_refused(world, pages):
    for asked, status in (({"format": "pdf"}, 422), ({}, 422), ({"format": "csv", "entities": "7"}, 404)):
        assert pages.client.post(f"{pages.root}outside/exports/", asked).status_code == status
    assert world.editor.all("/exports") == []
    foreign = World().editor.ok("POST", "/exports", {"format": "csv"})["id"]
    for path in (f"exports/{foreign}/", f"exports/{foreign}/file/", f"answers/{'9' * 30}/"):
        assert pages.client.get(f"{pages.root}outside/{path}").status_code == 404


@pytest.mark.parametrize(
    ("hold", "consequence"),
    [("derivation", "a derived fact that rests on"), ("answer", "gave an answer"), ("export", "took an export")],
)
def test_a_held_merges_card_names_its_consequence(world, pages, hold, consequence):
    world.set_up(predicates=[PART_OF])
    world.say("registry", "part_of", firm("Fjord Group"), subject=firm("Norvik"))
    world.work()
    if hold == "derivation":
        world.say("registry", "part_of", firm("Atlas Holding"), subject=firm("Fjord Group"))
    elif hold == "answer":
        cite(world)
    else:
        page = pages.read(entity_of(world, "Norvik"))
        assert "hold automatic merges" in page
        entity = re.search(r'name="entities" value="(\d+)"', page)[1]
        pages.press(page, "Export this entity", htmx=False, format="csv", entities=entity)
    world.say("registry", "tag", "steel", subject=firm("Norvik Ltd"))
    world.work()
    assert consequence in words(pages.read())


def test_long_lists_take_no_more_queries_and_lead_on(world, pages):
    world.batch([world.observation("registry", "tag", f"tag {n}") for n in range(NAMED_A_ROW + 2)])
    world.say("registry", "city", "Graz")

    def queries_with(towns):
        for town in towns:
            cite(world, f"Before {town}.", predicate="city")
            world.editor.ok("POST", "/exports", {"format": "csv", "entities": [world.facts()[0]["subject"]["id"]]})
            correct(world, town)
        with CaptureQueriesContext(connection) as queries:
            pages.read("outside/")
        return len(queries)

    assert queries_with(["Linz"]) == queries_with([f"Town {n}" for n in range(ROWS_IN_BRIEF)])
    older = re.search(r"\?show=answers&amp;after=(\d+)", pages.read("outside/"))[1]
    assert re.findall(r"Before [\w ]+", pages.read(f"outside/?show=answers&after={older}")) == ["Before Linz"]
    answer = cite(world, predicate="tag")
    assert "2 more facts" in pages.read("outside/")
    assert len(re.findall(r"tag \d", pages.read(f"outside/answers/{answer['id']}/"))) == NAMED_A_ROW + 2
