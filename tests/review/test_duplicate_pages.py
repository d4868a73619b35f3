"""Duplicate cards, the Agent tab, the breaker's banner and an entity's page."""

import re

import pytest

from governance.identity.terms import Profile
from review.comparing import LINES_AT_MOST, VALUES_AT_MOST, line_up
from tests.review.pages import HTMX, Pages, words
from tests.review.queries import queries_of
from tests.review.stories import entity_of, firm, held, merged, statuses
from tests.world import World

OFF = "Governance is off: "


def link(page, pattern):
    return re.search(rf'href="/review/[^/]+/({pattern})"', page)[1]


def test_a_card_lines_the_sides_up_and_says_what_holds_the_merge(world, pages):
    held(world)
    world.say("mail", "city", "Oslo", subject=firm("Halden"))
    world.say("registry", "ceo", firm("Halden Ltd"), subject=firm("Trust"))
    page = words(pages.read())
    for expected in (
        "two values of ceo at once",
        "ceo ≠ differs Ana Berg Tom Quist tax id = same T-Halden T-Halden",
        "city Oslo waiting not said",
        "is the ceo of not said Trust named by mail registry registry R-Halden",
        "recommends merging",
        "keeps the name “Halden Ltd”",
    ):
        assert expected in page
    assert "Halden Ltd”" not in pages.read("waiting/?kind=claim")


def test_a_busy_entity_is_cut_down_to_its_differences_and_agreements():
    common = {f"p{n}": ("x",) for n in range(40)}
    left = Profile(("A",), facts=common | {"tag": (*map(str, range(30)), "red")})
    right = Profile(("B",), facts=common | {"tag": (*map(str, range(30)), "blue")})
    lines, left_out = line_up(left, right, ((), ()))
    assert (len(lines), left_out, lines[0].match) == (LINES_AT_MOST, 41 - LINES_AT_MOST, "partly")
    values = lines[0].cells[0].values
    assert len(values) == VALUES_AT_MOST and [value.text for value in values if value.differs] == ["red"]


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize(
    ("button", "told", "status"), [("Merge", "Merged", "accepted"), ("Keep", "Kept", "overridden")]
)
def test_an_answer_settles_the_proposal_and_is_undone_in_place(world, pages, htmx, button, told, status):
    held(world)
    answered = pages.press(pages.read(), button, why="I rang them.", htmx=htmx).text
    assert f"{told} “Halden”" in answered and "I rang them." in answered
    assert statuses(world) == [status]
    reopened = pages.press(answered, "Undo", htmx=htmx).text
    assert "two values of ceo" in reopened
    assert ("was undone" in reopened, "recommends" in reopened) == (status == "accepted", status != "accepted")
    assert pages.press(reopened, button).status_code == 200


def test_a_card_whose_side_has_grown_is_shown_again(world, pages):
    held(world)
    page = pages.read()
    world.say("registry", "city", "Oslo", subject=firm("Fjord Works"))
    ids = [int(found) for found in re.findall(r"entities/(\d+)/", page)[:1]]
    ids.append(int(entity_of(world, "Fjord Works").split("/")[1]))
    world.editor.ok("POST", "/pairs", {"left": str(ids[0]), "right": str(ids[1]), "verdict": "merge"})
    stale = pages.press(page, "Merge")
    assert stale.status_code == 409 and "Fjord Works" in stale.text


def test_precedents_name_who_decided(world, pages):
    held(world)
    pages.press(pages.read(), "Keep apart", why="Two firms.")
    world.say("chat", "city", "Oslo", subject=firm("Halden Limited"))
    world.work()
    cited = next(decision for decision in world.editor.all("/decisions") if decision["precedents"])
    page = words(pages.read(f"agent/{cited['id']}/"))
    assert f"“Halden” and “Halden Ltd” are different. {world.editor_email}" in page and "Two firms." in page


@pytest.mark.parametrize("path", ["", "agent/"])
def test_a_page_takes_a_fixed_number_of_queries(world, pages, path):
    def queries_with(*names):
        for name in names:
            held(world, name)
        assert names[-1] in pages.read(path)
        return len(queries_of(lambda: pages.read(path)))

    assert queries_with("Halden") == queries_with("Norvik", "Brixby", "Tarnwick")


def test_merges_are_filtered_and_paged(world, pages, monkeypatch):
    merged(world)
    held(world)
    page = pages.read("agent/")
    assert page.index("Halden") < page.index("Norvik")
    assert "Halden" not in pages.read("agent/?status=applied")
    assert "No such decisions" in pages.read("agent/?action=unsure")
    for button in ("Switch off", "Switch on"):
        pages.press(pages.read("agent/"), button)
    world.work()
    assert "superseded" in statuses(world) and "Halden" in pages.read("agent/?status=superseded")
    monkeypatch.setattr("review.views.decisions.DECISIONS_A_PAGE", 1)
    assert [page.count('<li id="decision') for page in pages.read_all("agent/")] == [1, 1]


def test_a_merged_pair_unfolds_as_two_sides_with_its_trace(world, pages):
    merged(world)
    page = pages.read("agent/")
    assert "<table" not in page
    grounds = words(pages.client.get(pages.root + link(page, r"agent/\d+/"), headers=HTMX).text)
    assert "city Norvikby not said tag not said Norvik steel" in grounds
    assert "passed the confidence gate" in grounds


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize(
    ("button", "status"), [("Accept", "accepted"), ("Override", "overridden"), ("Undo", "reverted")]
)
def test_a_decision_takes_one_click_and_a_late_one_clashes_in_place(world, pages, htmx, button, status):
    merged(world)
    page = pages.read("agent/")
    done = pages.press(page, button, htmx=htmx).text
    assert statuses(world) == [status] and 'value="accept"' not in done
    assert ('name="undo"' in done) == (button != "Undo")
    assert ("<bdi>Norvik</bdi>" in pages.read("facts/")) == (button != "Accept")
    late = pages.press(page, "Accept", htmx=htmx)
    assert late.status_code == 409 and "notice warn" in late.text and "Norvik Ltd" in late.text


def test_an_undone_merge_is_made_after_all(world, pages):
    merged(world)
    undone = pages.press(pages.read("agent/"), "Undo").text
    assert Pages(world, world.viewer_email).press(undone, "Merge after all").status_code == 403
    again = pages.press(undone, "Merge after all").text
    assert "Merged “Norvik”" in again and "Merge after all" not in again
    assert "<bdi>Norvik</bdi>" not in pages.read("facts/")


@pytest.mark.parametrize("path", ["agent/?status=applied", "ledger/"])
def test_the_undo_that_trips_the_breaker_brings_its_banner(world, pages, path):
    merged(world)
    merged(world, "Brixby")
    [older] = [d for d in world.editor.all("/decisions") if d["action"] == "merge"][1:]
    world.undo(older["entry"])
    page = pages.read(path)
    assert OFF not in page
    tripped = pages.press(page, "Undo").text
    assert "innerHTML:#breaker" in tripped and OFF in tripped and "Brixby / Brixby Ltd" in tripped
    viewer = Pages(world, world.viewer_email).read()
    assert OFF in viewer and "Switch on" not in viewer
    assert pages.press(tripped, "Switch on")["HX-Refresh"] == "true"
    ledger = pages.read("ledger/")
    assert OFF not in ledger and "people undid automatic merges" in ledger and ledger.count("Switch off") == 1
    people = pages.read("ledger/?by=person")
    assert "Switched governance on" in people and "people undid" not in people and "Merged “" not in people


def test_while_off_pairs_go_to_people(world, pages):
    off = pages.press(pages.read("agent/"), "Switch off", htmx=False).text
    assert OFF in off and world.editor_email in off.split('id="breaker"')[1]
    merged(world)
    assert "every pair goes to a person" in pages.read()
    assert pages.client.post(pages.root + "switch/", {"governance": "maybe"}).status_code == 422


def test_an_entity_lists_its_merges_with_undo(world, pages):
    merged(world)
    pages.press(pages.read("agent/"), "Accept")
    page = pages.read(entity_of(world, "Norvik Ltd"))
    assert "Also named Norvik " in words(page) and page.count("Merged “") == 1
    undone = pages.press(page, "Undo", htmx=False).text
    assert "Open the other, “Norvik”" in undone and "Norvikby" not in undone
    again = pages.press(page, "Undo", htmx=False)
    assert again.status_code == 409 and "already undone" in again.text


@pytest.mark.parametrize("by", ["sources", "observations"])
def test_a_namesake_is_split_off_and_undone_in_place(world, pages, by):
    world.say("erp", "status", "open")
    ticked = {"sources": "mail", "observations": world.say("mail", "city", "Oslo")["observation"]}[by]
    path = link(pages.read(link(pages.read("waiting/"), r"cards/\d+/")), r"entities/\d+/")
    page = pages.read(path + "sources/")
    assert re.search(f'name="{by}"[^>]* value="{ticked}"', page)
    refused = pages.press(page, "Split off", htmx=False, why="Half typed")
    assert refused.status_code == 422 and "some, but not all" in refused.text and "Half typed" in refused.text
    split = pages.press(page, "Split off", htmx=False, **{by: ticked}).text
    assert "Oslo" not in split and "Oslo" in pages.read(link(split.split("done-sentence")[1], r"entities/\d+/"))
    assert "Undid the split" in pages.press(split, "Undo", htmx=False).text
    assert "Oslo" in pages.read(path)


def test_viewers_only_read_and_outsiders_find_nothing(world, pages):
    merged(world)
    held(world)
    entity, decision = entity_of(world, "Norvik Ltd"), link(pages.read("agent/"), r"agent/\d+/")
    offered = {"": ["Merge"], "agent/": ["Accept", "Undo", "Switch off"], entity: ["Undo"], decision: []}
    offered[entity + "sources/"] = ["Split"]
    other = World()
    viewer, outsider = Pages(world, world.viewer_email), Pages(world, other.editor_email)
    entries = len(world.ledger())
    for path, buttons in offered.items():
        forms = re.findall('<form[^>]*method="post"[^>]*>', viewer.read(path).split("<main")[1])
        assert [form for form in forms if "export" not in form] == []
        assert outsider.client.get(pages.root + path).status_code == 404
        for button in buttons:
            assert viewer.press(pages.read(path), button).status_code == 403
            assert outsider.press(pages.read(path), button).status_code == 404
    at_home = Pages(other, other.editor_email)
    for path, action in ((entity, "split/"), (decision, "act/")):
        assert at_home.client.get(at_home.root + path).status_code == 404
        assert at_home.client.post(at_home.root + path + action, {"action": "undo"}).status_code == 404
    assert len(world.ledger()) == entries


def test_markup_in_names_stays_text(world, pages):
    markup = '"><blink>x</blink>'
    held(world, markup)
    world.say("mail", markup, markup, subject=firm(markup))
    seen = [pages.read(), pages.read("agent/")]
    seen += [pages.read(link(seen[1], r"agent/\d+/")), pages.press(seen[0], "Merge", why=markup).text]
    seen.append(pages.read(link(seen[0], r"entities/\d+/")))
    seen += [pages.press(seen[-1], "Undo", htmx=False).text, pages.read("ledger/"), pages.read("facts/")]
    assert all("&lt;blink&gt;" in page and "<blink" not in page for page in seen)
