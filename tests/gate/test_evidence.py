"""What counts as evidence, and the owner and settled rules."""

import pytest

from tests.world import day


def verdict(claim):
    return claim["status"], claim["rule"] or claim["reason"]


@pytest.mark.parametrize(
    ("source", "more", "reason"),
    [
        ("erp", {"inferred": True}, "inferred"),
        ("phone", {}, "unrecorded"),
        ("erp", {"text": "It is open.", "quote": "It is lost."}, "unsupported_quote"),
        ("erp", {"text": "If it is lost, call us.", "quote": "it is lost"}, "hedged"),
        ("erp", {"text": "Hello. Maybe it is lost.", "quote": None}, "hedged"),
    ],
)
def test_what_is_not_evidence_waits_and_displaces_nothing(world, source, more, reason):
    world.say("erp", "status", "open")
    assert verdict(world.say(source, "status", "lost", on=2, **more)) == ("pending", reason)
    assert [(fact["value"], fact["contested"]) for fact in world.facts()] == [("open", False)]
    assert world.card("claim")["reason"] == reason


def test_a_guess_that_agrees_with_a_fact_needs_no_card_and_is_no_evidence(world):
    world.say("erp", "status", "open")
    assert verdict(world.say("mail", "status", "open", on=2, text="Maybe it is open.")) == ("pending", "hedged")
    assert world.cards() == []
    assert len(world.editor.ok("GET", f"/facts/{world.facts()[0]['id']}")["evidence"]) == 1


def test_a_later_statement_answers_an_earlier_guess(world):
    guess = world.owner_says("budget", 900, text="Maybe it is 900.")
    world.owner_says("budget", 1200, on=2)
    assert (world.now(guess)["status"], world.cards()) == ("superseded", [])


def test_the_owners_statement_is_the_authorisation(world):
    claim = world.owner_says("budget", "40,000", text="Noted. The budget is 40,000.", quote="The budget is 40,000.")
    assert verdict(claim) == ("committed", "owner")
    fact = world.editor.ok("GET", f"/facts/{world.facts()[0]['id']}")
    assert (fact["value"], fact["one_token"]) == (40000, True)
    assert [(e["author"], e["quote"]) for e in fact["evidence"]] == [(world.owner, "The budget is 40,000.")]
    [entry] = [entry for entry in world.ledger() if entry["id"] == claim["entry"]]
    assert (entry["action"], entry["actor"]["kind"]) == ("commit", "machine")
    assert "“40000” as the budget of PO-7" in entry["summary"]


def test_an_owner_is_known_by_a_handle_but_not_by_a_shared_list(world):
    handles = {world.owner: ["U77", "buyers@example.com"], world.editor_email: ["buyers@example.com"]}
    world.set_up(members=[{"email": email, "handles": listed} for email, listed in handles.items()])
    assert world.owner_says("budget", 1, author="buyers@example.com")["status"] == "pending"
    assert world.owner_says("budget", 2, author="u77", on=2)["rule"] == "owner"


@pytest.mark.parametrize(
    "more",
    [
        {"quote": None},
        {"text": "The supplier says it is 900."},
        {"derived_from": [{"source": "mail", "ref": "offer"}]},
    ],
    ids=["no quote", "reported speech", "forwarded"],
)
def test_an_owner_who_does_not_say_it_themselves_is_a_third_party(world, more):
    assert verdict(world.owner_says("budget", 900, **more)) == ("pending", "uncorroborated")


def test_an_owner_answers_earlier_conflicts(world):
    world.say("mail", "budget", 1)
    world.say("chat", "budget", 2)
    world.owner_says("budget", 3, on=2)
    assert (world.values("budget"), world.cards()) == ([3], [])


def test_a_record_that_repeats_itself_does_not_wash_out_a_correction(world):
    world.say("erp", "status", "shipped")
    assert verdict(world.owner_says("status", "lost", on=2)) == ("conflict", "corrects_record")
    world.say("erp", "status", "shipped", on=3)
    assert world.card("conflict")["reason"] == "corrects_record"
    world.say("erp", "status", "returned", on=4)
    assert (world.values("status"), world.cards()) == (["returned"], [])


def test_two_records_that_differ_conflict_until_they_agree(world):
    world.say("erp", "status", "open")
    assert world.say("registry", "status", "shipped", on=2)["status"] == "conflict"
    assert [(fact["value"], fact["contested"]) for fact in world.facts()] == [("open", True)]
    world.say("erp", "status", "shipped", on=3)
    assert (world.values("status"), world.cards()) == (["shipped"], [])


def test_a_record_speaks_with_one_voice_whoever_typed_the_row(world):
    world.say("erp", "status", "open", author="one@example.com")
    world.say("erp", "status", "shipped", author="two@example.com", on=2)
    assert (world.values("status"), world.cards()) == (["shipped"], [])


def test_two_values_said_at_one_instant_conflict(world):
    world.say("erp", "status", "open")
    world.say("erp", "status", "shipped")
    assert (world.facts(), world.card("conflict")["reason"]) == ([], "contradiction")


def test_a_note_holds_a_denial_but_not_a_question(world):
    for text, status in (("Never deploy on Fridays.", "committed"), ("Shall we deploy on Mondays?", "pending")):
        assert world.owner_says("note", text, text=text)["status"] == status
    assert world.values("note") == ["Never deploy on Fridays."]


@pytest.mark.parametrize(
    ("predicate", "first", "second", "served"),
    [
        ("due", "October 6, 2026", "2026年10月6日", "2026-10-06"),
        ("budget", "40,000", 40000.0, 40000),
        ("budget", 12.5, "12.50", 12.5),
        ("city", "San José", "ＳＡＮ  JOSÉ", "San José"),
        ("insured", "Yes", True, True),
    ],
)
def test_values_are_compared_by_type(world, predicate, first, second, served):
    world.say("mail", predicate, first)
    world.say("carrier", predicate, second)
    assert world.values(predicate) == [served]


def test_an_ambiguous_date_needs_the_sources_order(world):
    refusal = world.agent.refusal("POST", "/observations", world.observation("registry", "due", "06/10/2026"))
    assert (refusal["status"], refusal["field"]) == (422, "claims[0].value")
    assert "date_order" in refusal["message"]
    world.set_up(sources=[{"key": "registry", "date_order": "DMY"}])
    world.say("registry", "due", "06/10/2026", said_at=day(1))
    assert world.values("eta") == ["2026-10-06"]
