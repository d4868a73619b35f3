from tests.world import ORDER, day


def test_an_editor_adds_a_fact_and_its_undo_leaves_nothing(world):
    entry = world.editor.ok("POST", "/statements", {"subject": ORDER, "predicate": "eta", "value": "October 6, 2026"})[
        "entry"
    ]
    [fact] = world.facts()
    assert (fact["predicate"], fact["value"], fact["rule"], fact["entry"]) == ("due", "2026-10-06", "person", entry)
    [evidence] = world.agent.ok("GET", f"/facts/{fact['id']}")["evidence"]
    assert (evidence["source"], evidence["author"]) == ("editors", world.editor_email)
    world.undo(entry)
    assert (world.facts(), world.cards()) == ([], [])


def test_a_stated_value_succeeds_the_standing_one_and_a_correction_replaces_it(world):
    subject = world.say("erp", "status", "open")["subject_id"]
    stated = world.editor.ok("POST", "/statements", {"entity": subject, "predicate": "status", "value": "late"})[
        "entry"
    ]
    assert (world.values("status"), world.values("status", valid_at=day(2))) == (["late"], ["open"])
    world.undo(stated)
    [fact] = world.facts()
    corrected = world.editor.ok("POST", f"/facts/{fact['id']}/correct", {"value": "closed"})["entry"]
    assert (world.values("status"), world.values("status", valid_at=day(2))) == (["closed"], ["closed"])
    assert world.ledger()[0]["summary"] == "Stated “closed” as the status of PO-7, in place of “open”."
    assert world.say("erp", "status", "open", on=3)["status"] == "rejected"
    world.undo(corrected)
    assert (world.values("status"), world.cards()) == (["open"], [])


def test_correcting_one_of_many_values_leaves_the_others(world):
    for tag in ("urgnet", "fragile"):
        world.say("registry", "tag", tag)
    world.editor.ok("POST", f"/facts/{world.facts()[0]['id']}/correct", {"value": "urgent"})
    assert world.values("tag") == ["fragile", "urgent"]


def test_a_card_is_answered_with_a_value_that_is_not_on_it(world):
    world.say("mail", "budget", 900)
    world.say("carrier", "budget", 950)
    card = world.card("conflict")
    path = f"/review/{card['id']}/correct"
    assert world.editor.refusal("POST", path, {"value": "a lot"})["field"] == "value"
    entry = world.editor.ok("POST", path, {"value": "1,000"})["entry"]
    assert (world.values("budget"), world.cards()) == ([1000], [])
    assert world.editor.refusal("POST", path, {"value": 5})["status"] == 409
    world.undo(entry)
    assert (world.facts(), world.card("conflict")["version"]) == ([], card["version"])


def test_a_statement_does_not_cut_off_a_fact_that_outlasts_it(world):
    subject = world.say("erp", "status", "open")["subject_id"]
    stated = {"entity": subject, "predicate": "status", "value": "late", "valid_from": day(5), "valid_to": day(9)}
    assert world.editor.refusal("POST", "/statements", stated)["field"] == "valid_to"
    assert world.values("status") == ["open"]
