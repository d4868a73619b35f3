import pytest

from tests.world import day


def test_an_answer_is_a_persons_entry_and_its_undo_reopens_the_same_card(world):
    claim, card = world.say("mail", "city", "Graz"), world.card("claim")
    entry = world.editor.ok("POST", f"/review/{card['id']}", {"option": "accept", "why": "I called them."})["entry"]
    assert (world.now(claim)["rule"], world.now(claim)["entry"]) == ("person", entry)
    latest = world.ledger()[0]
    assert (latest["actor"], latest["why"]) == ({"kind": "person", "name": world.editor_email}, "I called them.")
    undo = world.undo(entry)
    assert (world.facts(), world.cards()) == ([], [card])
    assert [(e["id"], e["undoes"]) for e in world.ledger()[:2]] == [(undo, entry), (entry, None)]


def test_stale_answers_and_undos_clash(world):
    world.say("mail", "city", "Graz")
    card = world.card("claim")
    assert world.editor.refusal("POST", f"/review/{card['id']}", {"option": "merge"})["field"] == "option"
    entry = world.answer(card, "reject")
    assert world.editor_email in world.editor.refusal("POST", f"/review/{card['id']}", {"option": "accept"})["message"]
    undo = world.undo(entry)
    [recorded] = [e["id"] for e in world.ledger() if e["action"] == "record"]
    assert [world.editor.refusal("POST", f"/ledger/{e}/undo")["status"] for e in (entry, undo, recorded)] == [409] * 3
    world.say("carrier", "city", "Graz")
    assert world.editor.refusal("POST", f"/review/{card['id']}", {"option": "reject"})["status"] == 409


def test_an_answer_cannot_overrule_a_value_that_its_editor_never_saw(world):
    world.say("mail", "city", "Graz")
    world.say("chat", "city", "Linz")
    card = world.card("conflict")
    world.say("carrier", "city", "Wels")
    answer = {"option": card["options"][0]["id"], "version": card["version"]}
    assert world.editor.refusal("POST", f"/review/{card['id']}", answer)["status"] == 409


def test_a_rejected_value_returns_only_with_a_new_independent_origin(world):
    world.say("mail", "city", "Graz")
    world.answer(world.card("claim"), "reject")
    for source in ("mail", "digest"):
        assert world.say(source, "city", "Graz", on=2)["reason"] == "rejected_before"
    assert world.cards() == []
    for source in ("carrier", "chat"):
        assert world.say(source, "city", "Graz", on=3)["status"] == "pending"
    assert (world.facts(), world.card("claim")["reason"]) == ([], "rejected_before")
    world.answer(world.card("claim"), "accept")
    assert world.say("mail", "city", "Graz", on=4)["status"] == "committed"


def test_rejecting_a_guess_does_not_silence_the_statement_that_follows(world):
    world.owner_says("budget", 900, text="Maybe it is 900.")
    world.answer(world.card("claim"), "reject")
    assert world.owner_says("budget", 900, on=2)["rule"] == "owner"


def test_an_overruled_record_stays_as_history_and_only_a_new_value_replaces_the_choice(world):
    world.say("erp", "status", "shipped")
    world.owner_says("status", "lost", on=3)
    world.choose("lost")
    assert world.say("erp", "status", "shipped", on=4)["reason"] == "rejected_before"
    assert (world.values("status"), world.values("status", valid_at=day(2))) == (["lost"], ["shipped"])
    world.say("erp", "status", "found", on=5)
    assert (world.values("status"), world.cards()) == (["found"], [])


def test_confirming_the_standing_fact_keeps_it(world):
    world.say("erp", "status", "shipped")
    [fact] = world.facts()
    world.say("mail", "status", "lost", on=2)
    world.choose("shipped")
    assert [(f["id"], f["valid_from"], f["contested"]) for f in world.facts()] == [(fact["id"], day(1), False)]


@pytest.mark.parametrize("disputed_on", [2, 3])
def test_none_ends_the_standing_fact_and_brings_no_earlier_one_back(world, disputed_on):
    world.say("erp", "status", "open")
    world.say("erp", "status", "shipped", on=2)
    world.say("mail", "status", "lost", on=disputed_on)
    world.answer(world.card("conflict"), "none")
    assert (world.facts(), world.cards(), world.values("status", valid_at=day(1))) == ([], [], ["open"])


def test_accepting_an_inference_overrules_the_fact_against_it(world):
    world.say("erp", "status", "shipped")
    world.say("chat", "status", "lost", on=2, inferred=True)
    world.answer(world.card("claim"), "accept")
    assert ([(f["value"], f["contested"]) for f in world.facts()], world.cards()) == ([("lost", False)], [])


def test_a_new_value_contests_what_an_editor_accepted(world):
    world.say("mail", "city", "Graz", on=5)
    world.answer(world.card("claim"), "accept")
    assert world.say("carrier", "city", "Linz", on=2)["status"] == "conflict"
    assert [(fact["value"], fact["contested"]) for fact in world.facts()] == [("Graz", True)]


def test_undoing_a_commit_rejects_it_and_one_can_decide_again(world):
    world.say("erp", "status", "open")
    shipped = world.say("erp", "status", "shipped", on=2)
    world.undo(shipped["entry"])
    assert (world.values("status"), world.now(shipped)["status"], world.cards()) == (["open"], "rejected", [])
    entry = world.editor.ok("POST", f"/claims/{shipped['id']}/accept")["entry"]
    assert (world.values("status"), world.values("status", valid_at=day(1))) == (["shipped"], ["open"])
    world.undo(entry)
    assert world.values("status") == ["open"]


def test_today_is_short_and_leaves_a_lone_claim_alone(world):
    world.say("mail", "budget", 900)
    assert world.cards(today=True) == []
    world.batch(
        [world.observation(s, "city", s, subject={"name": f"PO-{n}"}) for n in range(12) for s in ("mail", "chat")]
    )
    assert [card["kind"] for card in world.cards(today=True)] == ["conflict"] * 10


def test_one_answer_settles_every_dispute_with_the_standing_fact(world):
    world.owner_says("status", "open")
    world.say("chat", "status", "lost", on=2, valid_to=day(12))
    world.say("carrier", "status", "lost", on=5)
    world.choose("open")
    assert ([fact["contested"] for fact in world.facts()], world.cards()) == ([False], [])


def test_another_record_that_says_an_overruled_value_asks_again(world):
    world.say("erp", "status", "shipped")
    world.owner_says("status", "lost", on=2)
    world.choose("lost")
    assert world.say("registry", "status", "shipped", on=3)["status"] == "conflict"
    assert (world.values("status"), len(world.cards())) == (["lost"], 1)


def test_undoing_an_old_commit_leaves_the_same_value_standing_today(world):
    first, *_ = (world.say("erp", "status", value, on=n) for n, value in enumerate(["open", "held", "open"], 1))
    world.undo(first["entry"])
    assert (world.say("erp", "status", "open", on=4)["status"], world.values("status")) == ("committed", ["open"])


def test_a_receipts_entry_still_undoes_a_fact_that_fell_and_came_back(world):
    claim = world.say("erp", "status", "shipped")
    world.say("mail", "status", "lost")
    world.undo(world.choose("lost"))
    world.undo(claim["entry"])
    assert world.facts() == []
