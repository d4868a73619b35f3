"""An entity's facts, evidence, timeline, waiting claims and neighbours."""

import re
from urllib.parse import urlencode

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from graph.derived import MAX_PREMISES
from graph.models import Entity
from review import drawing
from review.neighbours import LINKS_READ, NEIGHBOURS_EACH_WAY, Neighbour, Neighbours
from review.shown.facts import DERIVED_A_PAGE, EVIDENCE_A_FACT, FACTS_A_PAGE
from tests.review.pages import words
from tests.review.queries import queries_of
from tests.review.stories import entity_of, firm, merged
from tests.world import ORDER


@pytest.fixture
def read(world, pages):
    def sections(name="PO-7", **query):
        page = pages.read(f"{entity_of(world, name)}?{urlencode(query)}")
        return dict(re.findall(r'<section id="([^"]+)"(.*?)</section>', page, re.S))

    return sections


def test_facts_show_their_quotes_and_waiting_claims_stand_apart(world, read):
    world.say("mail", "city", "Oslo", text="Hello. It goes to Oslo. Bye.", quote="It goes to Oslo.")
    world.say("carrier", "city", "Oslo")
    world.say("chat", "city", "Oslo", on=2, text="Bound for Oslo.")
    world.say("mail", "tag", "fragile", text="Maybe it is fragile.")
    page = read()
    assert "Hello. <mark>It goes to Oslo.</mark> Bye." in page["facts"] and "Bound for Oslo." in page["facts"]
    assert "fragile" not in page["facts"] + page["timeline"]
    assert "tag fragile waiting The sentence is a question, a guess" in words(page["waiting-claims"])
    assert "Oslo" not in page["waiting-claims"]


def test_a_date_is_read_to_its_end_in_the_bases_zone(world, read):
    world.set_up(time_zone="Pacific/Auckland")
    world.say("erp", "status", "packed")
    world.say("erp", "status", "shipped", on=5)
    for date, value in (("2025-03-05", "packed"), ("2025-03-06", "shipped")):
        page = read(valid_at=date)
        assert re.findall("packed|shipped", page["facts"]) == [value]
        assert re.findall(r'class="holds".*?(packed|shipped)', page["timeline"], re.S) == [value]
        assert page["timeline"].count("<li") == 2
    assert "No fact matches" in read(valid_at="2025-03-01")["facts"]


def test_an_earlier_belief_is_read_with_the_evidence_of_its_time(world, read):
    claim = world.say("registry", "ceo", {"name": "Ana Berg"})
    then = timezone.now().isoformat()
    world.say("chat", "ceo", {"name": "Ana Berg"}, on=2, text="Ana Berg leads it.")
    assert "leads it" in read()["facts"] and "leads it" not in read(known_at=then)["facts"]
    world.undo(claim["entry"])
    now, before = read(), read(known_at=then)
    assert "Ana Berg" not in now["facts"] + now["neighbours"] and now["timeline"].count('class="withdrawn"') == 1
    assert "Ana Berg" in before["facts"] and "withdrawn" not in before["timeline"]
    assert "PO-7" in read("Ana Berg", known_at=then)["neighbours"] and "PO-7" not in read("Ana Berg")["neighbours"]


def test_neighbours_go_by_their_merged_names_in_both_directions(world, read):
    merged(world)
    world.say("registry", "ceo", firm("Norvik"))
    world.say("registry", "ceo", {"name": "Ana Berg"}, subject=firm("Norvik Ltd"))
    world.say("mail", "ceo", firm("Norvik"), subject=firm("Rumour"))
    told = re.findall("<title>(.*?)</title>", read("Norvik")["neighbours"])
    assert told == ["PO-7 has Norvik Ltd as its ceo.", "Norvik Ltd has Ana Berg as its ceo."]


def test_the_many_that_name_an_entity_do_not_crowd_out_its_own_values(world, read):
    world.batch([world.observation("registry", "buyer", ORDER, subject=firm(f"Firm {n}")) for n in range(LINKS_READ)])
    world.say("registry", "ceo", {"name": "Ana Berg"})
    assert "Ana Berg" in read()["neighbours"] and "more links" in read()["neighbours"]
    assert "Ana Berg" not in read(predicate="buyer")["neighbours"]


def test_derived_facts_are_marked_and_proven_and_a_cut_walk_says_so(world, read):
    def chain(numbers):
        links = [(firm(f"Unit {n}"), firm(f"Unit {n + 1}")) for n in numbers]
        world.batch([world.observation("registry", "part_of", whole, subject=part) for part, whole in links])

    world.set_up(predicates=[{"name": "part_of", "value": "entity", "transitive": True, "inverse": "has_part"}])
    chain(range(2))
    page = read("Unit 0")
    assert "Unit 2" not in page["facts"] and "bound" not in page["derived"]
    assert "part of Unit 2 derived" in words(page["derived"])
    assert "a chain of 2 facts Unit 0 part of Unit 1 Unit 1 part of Unit 2" in words(page["derived"])
    assert "has part Unit 0 derived" in words(read("Unit 1")["derived"])
    assert "derived" not in read("Unit 0", valid_at="2020-01-01") | read("Unit 0", predicate="city")
    chain(range(2, MAX_PREMISES + 1))
    pages = [read("Unit 0", derived=number)["derived"] for number in ("junk", 2)]
    assert [page.count("data-row") for page in pages] == [DERIVED_A_PAGE, MAX_PREMISES - 1 - DERIVED_A_PAGE]
    assert "reached its bound" in pages[0]


def test_a_fact_that_both_sides_of_a_merge_held_is_drawn_once(world, read):
    world.say("registry", "city", "Norvikby", subject=firm("Norvik Ltd"))
    merged(world)
    timeline = read("Norvik")["timeline"]
    assert timeline.count("Norvikby") == 1 and "withdrawn" not in timeline


def test_a_busy_entity_takes_no_more_queries_and_shows_a_bounded_page(world, pages, read):
    def queries_with(numbers):
        for source, predicate in (("registry", "tag"), ("mail", "note")):
            world.batch([world.observation(source, predicate, f"value {n}") for n in numbers])
        world.batch([world.observation("registry", "ceo", ORDER, subject=firm(f"Firm {n}")) for n in numbers])
        world.batch([world.observation("registry", "city", "Oslo") for _ in numbers])
        return len(queries_of(read))

    assert queries_with(range(2)) == queries_with(range(2, 50))
    page = read()
    assert page["neighbours"].count("<a ") == NEIGHBOURS_EACH_WAY and "more links" in page["neighbours"]
    assert "nearest to the date" in page["timeline"] and "The rest" in page["waiting-claims"]
    assert read(predicate="city")["facts"].count("<figure") == EVIDENCE_A_FACT
    rest = read(after=re.search(r"after=([\d.]+)", page["facts"])[1])
    assert [one["facts"].count("<li") for one in (page, rest)] == [FACTS_A_PAGE, 51 - FACTS_A_PAGE]


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("valid_at=soon", 422),
        ("known_at=2025-02-30", 422),
        ("predicate=nothing", 422),
        ("after=1", 422),
        ("valid_at=0001-01-01", 200),
        ("valid_at=9999-12-31&known_at=9999-12-31", 200),
    ],
)
def test_an_odd_address_is_answered_or_refused(world, pages, query, status):
    world.set_up(time_zone="Asia/Shanghai")
    world.say("erp", "status", "open", valid_to="9999-12-31T23:00:00Z")
    assert pages.client.get(f"{pages.root}{entity_of(world, 'PO-7')}?{query}").status_code == status


@given(st.integers(0, NEIGHBOURS_EACH_WAY), st.integers(1, NEIGHBOURS_EACH_WAY))
def test_boxes_stay_in_the_drawing_and_clear_of_each_other(naming, named):
    one = Neighbour(Entity(name="青松物流" * 9), ["ceo"])
    drawn = drawing.draw("Norvik", Neighbours([one] * naming, [one] * named, False))
    assert len({(box.x, box.y) for box in drawn.boxes}) == naming + named
    for box in drawn.boxes:
        assert 0 <= box.y <= drawn.height - drawn.box_height and abs(box.y - drawn.y) > drawn.box_height
        assert box.name == "青松物流青松物流青…"
