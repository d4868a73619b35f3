"""Cards, the Ledger and Facts, used through the forms and links that they show."""

import re

import pytest
from django.test import Client

from graph.models import Base
from graph.models.setup import new_version
from tests.attention.conftest import order
from tests.review.pages import Pages
from tests.review.queries import queries_of
from tests.world import World, day

pytestmark = pytest.mark.usefixtures("no_grace")


def conflict(world, predicate="city"):
    world.say("mail", predicate, "Oslo", text="It goes to Oslo.")
    world.say("chat", predicate, "Bergen", text="It goes to Bergen.")


def test_a_card_shows_a_bounded_excerpt_above_the_claim(world, pages):
    text = "Far before. " + "Filler words. " * 500 + "It goes to Oslo. " + "More words. " * 500 + "Far after."
    claim = world.say("mail", "city", "Oslo", text=text, quote="It goes to Oslo.", author="ana@norvik.example")
    page = pages.read()
    assert page.index("ana@norvik.example") < page.index("<mark>It goes to Oslo.</mark>") < page.index("“Oslo”?")
    assert "Only one origin" in page
    assert "Far before" not in page and "Far after" not in page
    assert f"observations/{claim['observation']}/" in page
    assert text in pages.read(f"observations/{claim['observation']}/")


@pytest.mark.parametrize(
    ("said", "label"),
    [
        ({"text": "Nothing of the kind.", "quote": "It goes to Oslo."}, "not found in the text"),
        ({"text": "It goes to Oslo.", "quote": None}, "gave no quote"),
        ({}, "structured row"),
    ],
)
def test_nothing_is_marked_that_the_source_did_not_say(world, pages, said, label):
    world.say("mail", "city", "Oslo", **said)
    assert label in pages.read() and "<mark>" not in pages.read()


def test_times_are_in_the_bases_zone(world, pages):
    world.set_up(time_zone="Asia/Shanghai")
    world.say("mail", "city", "Oslo", valid_from="2025-04-01", valid_to="9999-12-31T23:00:00Z")
    page = pages.read()
    assert "1 Mar 2025, 20:00" in page
    assert re.search(r"Valid from <time[^>]*>1 Apr 2025</time> until <time", page)


@pytest.mark.parametrize("htmx", [True, False])
def test_an_answer_collapses_the_card_and_undo_brings_it_back(world, pages, htmx):
    world.say("mail", "city", "Oslo")
    world.work()
    answered = pages.press(pages.read(), "Accept", why="I rang them.", htmx=htmx).text
    assert "Accepted “Oslo”" in answered
    assert ("<html" in answered) != htmx
    assert world.values("city") == ["Oslo"]
    assert world.ledger()[0]["why"] == "I rang them."
    assert "“Oslo”?" in pages.press(answered, "Undo", htmx=htmx).text
    assert world.values("city") == []


def test_a_conflict_marks_the_standing_fact_and_takes_a_choice(world, pages):
    world.say("erp", "status", "delivered")
    world.say("chat", "status", "lost", on=2)
    assert "contested" in pages.read("facts/")
    page = pages.read()
    assert page.index("Standing fact") < page.index("delivered") < page.index("lost")
    answered = pages.press(page, "lost").text
    assert world.values("status") == ["lost"]
    assert "lost" in pages.read("facts/") and "contested" not in pages.read("facts/")
    pages.press(pages.press(answered, "Undo").text, "None of these")
    assert world.values("status") == []


def test_a_cardinality_card_shows_its_example(world, pages):
    conflict(world, "port")
    page = pages.read()
    assert "For example, on PO-7" in page and "It goes to Bergen." in page
    answered = pages.press(page, "One at a time").text
    assert "Which port is right for PO-7?" in pages.read()
    assert "more than one port" in pages.press(answered, "Undo").text


def test_a_reopened_card_shows_the_rejection(world, pages):
    world.say("mail", "city", "Oslo")
    pages.press(pages.read(), "Reject", why="They moved.")
    world.say("carrier", "city", "Oslo", on=2)
    assert f"{world.editor_email} rejected this value on <time" in pages.read()
    assert "They moved." in pages.read()


@pytest.mark.parametrize("htmx", [True, False])
def test_a_card_that_someone_else_answered_says_so(world, pages, htmx):
    world.say("mail", "city", "Oslo")
    page, other = pages.read(), Pages(world, world.owner)
    other.press(page, "Accept")
    late = pages.press(page, "Reject", htmx=htmx)
    assert late.status_code == 409
    assert f"{world.owner} has already answered" in late.text and "Accepted “Oslo”" in late.text
    assert world.values("city") == ["Oslo"]


def test_a_card_that_gained_a_value_is_shown_again(world, pages):
    conflict(world)
    page = pages.read()
    world.say("carrier", "city", "Tromsø")
    stale = pages.press(page, "Oslo", why="Half typed")
    assert stale.status_code == 409
    assert all(words in stale.text for words in ("have changed", "Tromsø", "Half typed"))
    assert pages.press(stale.text, "Oslo").status_code == 200


def test_a_card_that_evidence_retired_says_so(world, pages):
    world.say("mail", "city", "Oslo")
    page = pages.read()
    world.say("carrier", "city", "Oslo")
    late = pages.press(page, "Reject").text
    assert "no longer open" in late and "<button" not in late


@pytest.mark.parametrize(
    "typed", [{"option": "maybe"}, {"option": "another", "value": " "}, {"why": "x" * 2001}, {"why": "a\0b"}]
)
def test_a_bad_answer_changes_nothing(world, pages, typed):
    world.say("mail", "city", "Oslo")
    assert pages.press(pages.read(), "Accept", **typed).status_code in (413, 422)
    assert world.card("claim")


def test_the_filter_and_its_empty_state(world, pages):
    conflict(world)
    world.work()
    assert "Bergen" in pages.read("waiting/?kind=conflict")
    assert "No open card matches" in pages.read("waiting/?kind=claim")
    assert pages.client.get(pages.root + "waiting/?predicate=x").status_code == 422


@pytest.mark.parametrize(
    ("path", "row"), [("waiting/?kind=claim", "<article"), ("ledger/", '<li id="entry'), ("facts/", "fact-value")]
)
def test_paging_shows_each_row_once_in_a_fixed_number_of_queries(world, pages, path, row):
    def queries_with(numbers):
        said = (("mail", "city"), ("erp", "status"))
        world.batch([world.observation(*what, "open", subject=order(n)) for n in numbers for what in said])
        return len(queries_of(lambda: pages.read(path)))

    assert queries_with(range(2)) == queries_with(range(2, 60))
    read = pages.read_all(path)
    assert len(read) > 1 and "".join(read).count(row) == 60


def test_viewers_only_read_and_outsiders_find_nothing(world, pages):
    world.say("mail", "city", "Oslo")
    world.say("mail", "tag", "red")
    world.say("erp", "status", "open")
    answered = pages.press(pages.read(), "Accept").text
    offered = [(answered, "Undo"), (pages.read(), "Accept"), (pages.read("ledger/"), "Undo")]
    viewer, outsider = Pages(world, world.viewer_email), Pages(world, World().editor_email)
    entries = len(world.ledger())
    for path in ("", "waiting/?kind=claim", "automatic/", "automatic/rules/", "ledger/", "facts/"):
        assert 'method="post"' not in viewer.read(path).split("<main")[1]
        assert outsider.client.get(pages.root + path).status_code == 404
    for page, button in offered:
        assert viewer.press(page, button).status_code == 403
        assert outsider.press(page, button).status_code == 404
    assert len(world.ledger()) == entries


def test_another_bases_ids_are_not_found(world, pages):
    other = World()
    said, entry = other.say("mail", "city", "Oslo"), other.say("erp", "status", "open")["entry"]
    card = other.card("claim")["id"]
    for path in (f"cards/{card}/", f"observations/{said['observation']}/", f"cards/{'9' * 30}/"):
        assert pages.client.get(pages.root + path).status_code == 404
    for path in (f"cards/{card}/answer/", f"ledger/{entry}/act/"):
        assert pages.client.post(pages.root + path, {"option": "accept"}).status_code == 404


def test_an_expired_session_leads_to_sign_in(world, pages):
    world.say("mail", "city", "Oslo")
    page, pages.client = pages.read(), Client(enforce_csrf_checks=True)
    assert pages.press(page, "Accept")["HX-Redirect"] == f"/sign-in/?next={pages.root}"
    assert pages.press(page, "Accept", htmx=False).redirect_chain == [(f"/sign-in/?next={pages.root}", 302)]


def test_a_post_needs_its_csrf_token(world, pages):
    world.say("mail", "city", "Oslo")
    page = pages.read()
    pages.client.handler.enforce_csrf_checks = True
    assert pages.press(page, "Accept").status_code == 403
    token = pages.client.cookies["csrftoken"].value
    assert pages.press(page, "Accept", csrfmiddlewaretoken=token).status_code == 200


def test_a_fictional_base_says_so(world, pages):
    assert "fictional" not in pages.read()
    Base.objects.filter(pk=world.id).update(fictional=True, setup_version=new_version())
    assert "This base is fictional" in pages.read()


def test_markup_stays_text(world, pages):
    markup = '"><blink>x</blink>'
    world.set_up(name=markup)
    subject = {"name": markup}
    common = {"subject": subject, "author": markup, "valid_from": day(1)}
    world.say("mail", markup, markup, text=f"A {markup} b {markup} c {markup}.", quote=f"b {markup}", **common)
    world.say("chat", markup, markup + "2", text="Other.", **common)
    world.say("mail", "tag", markup, text="Other.", quote=markup, **common)
    world.say("erp", "status", markup, text=markup, **common)
    seen = [pages.read()]
    seen.append(pages.press(seen[0], "Accept", why=markup).text)
    seen += [pages.read("ledger/?show=all"), pages.read("facts/")]
    assert all("&lt;blink&gt;" in page and "<blink" not in page for page in seen)


@pytest.mark.parametrize("htmx", [True, False])
def test_an_automatic_commit_is_undone_and_accepted_after_all(world, pages, htmx):
    world.say("erp", "status", "open", text="It is open.")
    page = pages.read("ledger/")
    assert "write gate" in page and "<mark>It is open.</mark>" in page
    undone = pages.press(page, "Undo", htmx=htmx).text
    assert f"Undone by {world.editor_email}" in undone and world.values("status") == []
    again = pages.press(page, "Undo", htmx=htmx)
    assert again.status_code == 409 and "already undone" in again.text
    assert "since been accepted" in pages.press(undone, "Accept after all", htmx=htmx).text
    assert world.values("status") == ["open"]


def test_the_ledger_shows_decisions_unless_asked_for_more(world, pages):
    world.say("erp", "status", "open")
    assert "Recorded 1 observation" not in pages.read("ledger/")
    assert "Recorded 1 observation" in pages.read("ledger/?show=all")
    told = {"person": "Changed the set-up", "machine": "Committed", "agent": "Recorded 1 observation"}
    for by in told:
        page = pages.read(f"ledger/?by={by}&show=all")
        assert [kind for kind, sentence in told.items() if sentence in page] == [by]
    assert "Recorded 1 observation" in pages.read("ledger/?by=agent")
    assert "No such entries" in pages.read("ledger/?by=person")


@pytest.mark.parametrize("htmx", [True, False])
def test_a_card_is_answered_with_another_value(world, pages, htmx):
    conflict(world)
    answered = pages.press(pages.read(), "State it", value="Tromsø", htmx=htmx).text
    assert "Stated “Tromsø”" in answered and world.values("city") == ["Tromsø"]
    assert "1 of 1 answered" in pages.read()
    assert "Which city" in pages.press(answered, "Undo", htmx=htmx).text
    assert world.values("city") == [] and "0 of 1 answered" in pages.read()


def test_a_value_of_the_wrong_type_is_refused_and_kept(world, pages):
    world.say("mail", "budget", 5)
    refused = pages.press(pages.read(), "State it", value="plenty")
    assert refused.status_code == 422 and 'value="plenty"' in refused.text
    assert world.card("claim")
