import pytest

from tests.world import day

PROSE = "Owing to a strike at the harbour, the shipment now goes by rail to Graz."
FIRST = {"ref": "first", "author": "Sales <sales@supplier.example>", "audience": ["clerk@example.com"], "text": PROSE}


def parent(ref, source="mail"):
    return [{"source": source, "ref": ref}]


def order(number):
    return {"name": f"PO-{number}"}


def test_two_independent_origins_ratify_from_when_the_first_spoke(world):
    first = world.say("mail", "city", "Graz", **FIRST)
    second = world.say("carrier", "city", "Graz", on=3)
    assert (second["rule"], world.now(first)["entry"]) == ("corroborated", second["entry"])
    assert [fact["valid_from"] for fact in world.facts()] == [day(1)]


@pytest.mark.parametrize(
    ("source", "more", "explained"),
    [
        ("mail", {"author": "other@supplier.example"}, "one source"),
        ("chat", {"author": "SALES@supplier.example"}, "one author"),
        ("chat", {"derived_from": parent("first")}, "derive"),
        ("chat", {"author": "clerk@example.com"}, "could have read"),
        ("digest", {}, "copy"),
        ("chat", {"text": f"Fwd: {PROSE.upper()}"}, "repeats"),
    ],
)
def test_one_witness_in_two_hats_waits_for_a_third(world, source, more, explained):
    world.say("mail", "city", "Graz", **FIRST)
    second = world.say(source, "city", "Graz", on=2, **more)
    assert (second["reason"], world.facts()) == ("not_independent", [])
    assert explained in second["explanation"]
    assert world.say("carrier", "city", "Graz", on=3)["rule"] == "corroborated"


def test_saying_it_again_without_the_tie_makes_no_new_witness(world):
    world.say("mail", "city", "Graz", **FIRST)
    world.say("chat", "city", "Graz", author="clerk@example.com", on=2)
    assert world.say("mail", "city", "Graz", author=FIRST["author"], on=3)["reason"] == "not_independent"


def test_the_reader_of_a_later_message_did_not_copy_it(world):
    world.say("chat", "city", "Graz", author="clerk@example.com")
    assert world.say("mail", "city", "Graz", on=2, **FIRST)["rule"] == "corroborated"


def test_a_long_bare_value_is_not_repeated_prose(world):
    name = "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch"
    world.say("mail", "city", name, text=name)
    assert world.say("carrier", "city", name, text=name)["rule"] == "corroborated"


def test_a_hand_entered_row_may_have_been_typed_by_any_member(world):
    world.say("mail", "city", "Graz", audience=[world.viewer_email])
    assert world.say("sheet", "city", "Graz", on=2)["reason"] == "not_independent"


def test_a_link_that_arrives_late_takes_the_fact_back(world):
    world.say("mail", "city", "Graz", ref="first")
    world.say("chat", "city", "Graz", on=3, derived_from=parent("middle", "talk"))
    assert world.values("city") == ["Graz"]
    world.agent.ok("POST", "/observations", {"source": "talk", "ref": "middle", "derived_from": parent("first")})
    assert (world.values("city"), world.card("claim")["reason"]) == ([], "not_independent")
    assert world.ledger()[0]["action"] == "withdraw"


def test_two_copies_of_a_message_that_never_arrives_are_one(world):
    world.say("mail", "city", "Graz", derived_from=parent("wire", "press"))
    assert world.say("chat", "city", "Graz", derived_from=parent("wire", "press"))["reason"] == "not_independent"


def test_declaring_that_sources_copy_reaches_standing_facts(world):
    world.say("digest", "city", "Graz")
    world.say("chat", "city", "Graz")
    world.set_up(sources=[{"key": "chat", "copies": ["mail"]}])
    assert world.values("city") == []
    world.set_up(sources=[{"key": "chat", "copies": []}])
    assert world.values("city") == ["Graz"]


def test_an_agent_that_reads_pending_claims_never_corroborates(world):
    world.say("mail", "city", "Graz")
    reader = world.api(agent="reader", sources=["chat"], reads_pending=True)
    receipt = reader.ok("POST", "/observations", world.observation("chat", "city", "Graz", on=2))
    assert receipt["claims"][0]["reason"] == "not_independent"


def test_sources_are_found_to_copy_by_shared_errors_and_not_by_agreement(world):
    for number in range(10):
        world.batch([world.observation(source, "city", "Graz", subject=order(number)) for source in ("mail", "chat")])
    assert len(world.facts()) == 10
    answers = []
    for number in range(10, 13):
        said = {"mail": "Linz", "chat": "Linz", "carrier": "Wels"}
        world.batch([world.observation(source, "city", city, subject=order(number)) for source, city in said.items()])
        answers.append(world.choose("Wels"))
    world.work()
    assert world.values("city") == ["Wels"] * 3
    assert "same errors" in world.cards()[0]["explanation"]
    world.undo(answers[0])
    world.work()
    assert world.values("city") == ["Graz"] * 10 + ["Wels"] * 2


def test_a_cycle_of_links_ends(world):
    world.say("mail", "city", "Graz", ref="one", derived_from=parent("two", "chat"))
    assert world.say("chat", "city", "Graz", ref="two", derived_from=parent("one"))["reason"] == "not_independent"


def test_an_author_of_any_shape_is_only_text(world):
    assert world.say("mail", "city", "Graz", author="(" * 495 + "<a>")["status"] == "pending"
