"""The search page, and the marking of what matches."""

import re
from html import unescape
from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graph.search.query import Query
from review.templatetags.told_tags import marked, marked_name
from review.views.search import HITS_A_PAGE
from tests.review.pages import Pages, words
from tests.review.stories import firm


def sought(text, **more):
    return f"search/?{urlencode({'q': text} | more)}"


def test_a_hit_has_its_facts_and_passages_and_its_unconfirmed_claims_apart(world):
    world.say("registry", "city", "Oslo", text="The pumps are shipping to Oslo.")
    world.say("mail", "tag", "fragile", text="Maybe it is fragile.")
    world.agent.ok("POST", "/observations", {"source": "chat", "ref": "idle", "text": "Nobody ships on Sunday."})
    page = Pages(world, world.viewer_email).read(sought("shipped"))
    facts, rest = page.split('class="unratified"')
    assert "city Oslo" in words(facts) and "fragile" not in facts
    assert "not facts tag fragile waiting" in words(rest)
    assert "are <mark>shipping</mark> to" in rest and "Nobody <mark>ships</mark> on" in rest


def test_load_more_gives_each_hit_once(world, pages):
    names = [f"Norvik {n}" for n in range(HITS_A_PAGE + 3)]
    world.batch([world.observation("registry", "city", "Oslo", subject=firm(name)) for name in names])
    first = pages.read(sought("norv"))
    rest = pages.read(f"search/{unescape(re.search(r'data-more href=.([^ ]+). ', first)[1])}")
    hits = re.findall(r'id="hit-(\d+)"', first + rest)
    assert len(hits) == len(set(hits)) == len(names) and "data-more" not in rest


@pytest.mark.parametrize("address", [sought("\0"), sought('" OR *'), sought("zebra " * 999), sought("x", after="-1")])
def test_any_text_is_a_query(world, pages, address):
    world.say("registry", "city", "Oslo")
    assert "hit-" not in pages.read(address)


@pytest.mark.parametrize(
    ("mark", "query", "text", "expected"),
    [
        (marked, "the cafe", "The CAFÉS, the end", "The <mark>CAFÉS</mark>, the end"),
        (marked, "1200", "It is 1,200 now", "It is <mark>1,200</mark> now"),
        (marked, "青松物流", "松树和青松物流的PO", "松树和<mark>青松物流</mark>的PO"),
        (marked, "amp lt", "a & <b>", "a &amp; &lt;b&gt;"),
        (marked, "norv", "Norvik Ltd", "Norvik Ltd"),
        (marked_name, "norv", "Norvik Ltd", "<mark>Norvik</mark> Ltd"),
    ],
)
def test_what_the_search_matches_is_marked(mark, query, text, expected):
    assert mark(text, Query(query)) == expected


@given(st.text("ab <>&é青松1,"), st.text("ab <é青松1"))
def test_marking_adds_marks_and_nothing_else(text, query):
    bare = re.sub("</?mark>", "", marked_name(text, Query(query)))
    assert "<" not in bare and unescape(bare) == text
