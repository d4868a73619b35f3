"""Succession, endings, revisions and both time axes."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from graph import rows
from tests.world import day

FUTURE = "2999-01-01T00:00:00Z"


def test_a_late_arrival_becomes_history_and_the_fact_keeps_its_id(world):
    world.say("erp", "status", "shipped", on=9)
    [fact] = world.facts()
    assert world.say("erp", "status", "open", on=2)["status"] == "superseded"
    assert world.facts() == [fact]
    assert [(f["value"], f["valid_to"]) for f in world.facts(valid_at=day(5))] == [("open", day(9))]


def test_known_at_gives_what_was_believed_then(world):
    world.say("erp", "status", "open")
    [fact], then = world.facts(), timezone.now().isoformat()
    world.say("erp", "status", "shipped", on=2)
    assert world.facts(known_at=then) == [fact]
    assert world.facts(known_at=day(9)) == []
    assert world.facts(valid_at=day(1))[0]["id"] == fact["id"]


def test_a_withdrawn_fact_is_found_only_as_of_when_it_was_believed(world):
    claim = world.say("erp", "status", "open")
    path, then = f"/facts/{world.facts()[0]['id']}", timezone.now().isoformat()
    world.undo(claim["entry"])
    assert world.editor.refusal("GET", path)["status"] == 404
    assert world.editor.ok("GET", path, known_at=then)["evidence"][0]["claim"] == claim["id"]


def test_origins_that_come_to_agree_succeed_the_fact(world):
    for source in ("mail", "carrier"):
        world.say(source, "city", "Graz")
    world.say("mail", "city", "Linz", on=3)
    assert [(fact["value"], fact["contested"]) for fact in world.facts()] == [("Graz", True)]
    world.say("carrier", "city", "Linz", on=5)
    assert (world.values("city"), world.values("city", valid_at=day(2)), world.cards()) == (["Linz"], ["Graz"], [])


def test_an_origins_later_value_takes_the_place_of_its_waiting_one(world):
    first = world.say("mail", "city", "Graz")
    world.say("mail", "city", "Linz", on=2)
    assert (world.now(first)["status"], world.card("claim")["value"]) == ("superseded", "Linz")


def test_values_of_different_times_do_not_conflict(world):
    world.say("mail", "city", "Graz", valid_from="2015-01-01", valid_to="2019-01-01")
    world.say("carrier", "city", "Linz", valid_from="2019-01-01")
    assert [card["kind"] for card in world.cards()] == ["claim", "claim"]


def test_a_conflict_about_the_past_is_still_asked(world):
    world.say("mail", "city", "Graz", valid_from="2015-01-01", valid_to="2019-01-01")
    world.say("carrier", "city", "Linz", valid_from="2016-01-01", valid_to="2018-01-01")
    world.choose("Graz")
    assert (world.values("city", valid_at="2017-01-01"), world.facts()) == (["Graz"], [])


def test_a_backdated_correction_replaces_and_a_backfill_does_not(world):
    world.say("registry", "city", "Graz", on=5)
    world.say("registry", "city", "Wels", on=6, valid_from="2010-01-01", valid_to="2012-01-01")
    assert world.values("city") == ["Graz"]
    world.say("registry", "city", "Linz", on=7, valid_from=day(2))
    assert world.values("city") == world.values("city", valid_at=day(6)) == ["Linz"]


def test_a_later_end_date_closes_an_open_claim(world):
    world.say("registry", "city", "Graz", valid_from="2015-01-01")
    world.say("registry", "city", "Graz", on=2, valid_from="2015-01-01", valid_to="2019-01-01")
    assert (world.facts(), world.values("city", valid_at="2018-01-01")) == ([], ["Graz"])


def test_a_scheduled_change_waits_for_its_time(world):
    world.say("erp", "status", "closed", valid_from=FUTURE)
    assert world.say("erp", "status", "open", on=2)["status"] == "committed"
    assert (world.values("status"), world.values("status", valid_at=FUTURE)) == (["open"], ["closed"])


def test_times_without_an_offset_are_in_the_bases_zone(world):
    world.set_up(time_zone="Asia/Shanghai")
    world.say("erp", "status", "open", said_at="2025-03-01 08:00")
    assert world.facts()[0]["valid_from"] == "2025-03-01T00:00:00Z"


def test_an_ending_meets_the_same_rules(world):
    for source in ("mail", "carrier"):
        world.say(source, "tag", "urgent")
    assert world.say("chat", "tag", "urgent", ends=True, on=5, text="It is no longer urgent.")["status"] == "pending"
    assert world.values("tag") == ["urgent"]
    ending = world.say("carrier", "tag", "urgent", ends=True, on=7)
    assert (ending["rule"], world.values("tag"), world.values("tag", valid_at=day(4))) == (
        "corroborated",
        [],
        ["urgent"],
    )
    world.undo(ending["entry"])
    assert (world.values("tag"), world.cards()) == (["urgent"], [])


def test_an_editor_can_accept_an_ending_and_the_value_can_return(world):
    world.say("registry", "tag", "urgent")
    world.say("registry", "tag", "urgent", ends=True, on=2, inferred=True)
    world.answer(world.card("claim"), "accept")
    assert (world.values("tag"), world.values("tag", valid_at=day(1))) == ([], ["urgent"])


def test_an_owner_cannot_end_what_a_record_says(world):
    world.say("erp", "status", "open")
    assert world.owner_says("status", "open", ends=True, on=2, text="It is not open.")["reason"] == "corrects_record"
    assert [option["label"] for option in world.card("conflict")["options"]] == [
        "open",
        "No longer open",
        "None of these",
    ]


def test_a_revision_takes_the_place_of_its_original_whichever_comes_first(world):
    edit = {"revises": {"source": "registry", "ref": "row"}}
    world.say("registry", "tag", "third", on=3, **edit)
    original = world.say("registry", "tag", "first", ref="row")
    world.say("registry", "tag", "second", on=2, **edit)
    assert (world.values("tag"), original["status"]) == (["third"], "superseded")
    assert world.editor.ok("GET", f"/observations/{original['observation']}")["replaced"]


def test_a_revision_with_no_claims_withdraws_the_fact(world):
    world.say("erp", "status", "open", ref="row")
    world.agent.ok("POST", "/observations", {"source": "erp", "ref": "new", "revises": {"source": "erp", "ref": "row"}})
    assert world.facts() == []


def test_a_write_reads_no_more_of_a_long_history_than_of_a_short_one(world, monkeypatch):
    def minute(number):
        return f"2025-01-01T{number // 60:02}:{number % 60:02}:00Z"

    world.batch([world.observation("erp", "status", f"stage {n // 50}", said_at=minute(n)) for n in range(400)])
    read, query = [], rows.query
    monkeypatch.setattr(rows, "query", lambda *asked: read.extend(found := query(*asked)) or found)
    world.say("erp", "status", "done")
    assert len(read) < 20
    assert (world.values("status"), world.values("status", valid_at=minute(399))) == (["done"], ["stage 7"])


def test_a_batch_costs_the_same_queries_whatever_its_size(world):
    def queries(size):
        said = [(source, {"name": f"PO-{size}-{n}"}) for n in range(size) for source in ("mail", "carrier")]
        world.batch([world.observation("erp", "status", "open", subject=subject) for _, subject in said])
        with CaptureQueriesContext(connection) as captured:
            world.batch(
                [world.observation(source, "status", "lost", subject=subject, on=2) for source, subject in said]
            )
        return len(captured)

    assert queries(2) == queries(200)


@pytest.mark.parametrize("corrected_from", [FUTURE, "2998-01-01"])
def test_an_origin_can_correct_what_it_scheduled(world, corrected_from):
    world.owner_says("budget", 100)
    world.owner_says("budget", 200, on=2, valid_from=FUTURE)
    world.owner_says("budget", 300, on=3, valid_from=corrected_from)
    assert (world.values("budget"), world.values("budget", valid_at=FUTURE), world.cards()) == ([100], [300], [])


@pytest.mark.parametrize(("starts", "ended"), [(FUTURE, None), (day(4), day(2))])
def test_a_later_ending_calls_off_a_value_that_is_dated_after_it(world, starts, ended):
    world.say("registry", "tag", "urgent", on=5, valid_from=starts)
    world.say("registry", "tag", "urgent", on=9, ends=True, valid_from=ended)
    assert world.facts(valid_at=FUTURE) == []


@pytest.mark.parametrize("then", ["an editor accepts", "the other agrees"])
def test_one_third_party_cannot_cut_a_fact_short(world, then):
    for source in ("mail", "chat"):
        world.say(source, "city", "Graz")
    assert world.say("mail", "city", "Graz", on=2, valid_to=day(5))["status"] == "pending"
    assert world.values("city") == ["Graz"]
    if then == "an editor accepts":
        world.answer(world.card("claim"), "accept")
    else:
        world.say("chat", "city", "Graz", on=3, valid_to=day(5))
    assert (world.facts(), world.values("city", valid_at=day(4)), world.cards()) == ([], ["Graz"], [])


def test_an_owner_answers_a_dispute_that_outlasted_one_of_the_facts_backers(world):
    world.owner_says("budget", 900)
    world.say("mail", "budget", 800, on=2)
    world.say("chat", "budget", 900, on=3, valid_to=day(4))
    world.owner_says("budget", 900, on=5)
    assert ([fact["contested"] for fact in world.facts()], world.cards()) == ([False], [])
