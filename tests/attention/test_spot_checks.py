from tests.attention.conftest import order


def test_spot_checks_give_each_rule_its_record_and_a_wrong_decision_is_undone(world):
    world.editor.ok("POST", "/rules", {"source": "carrier"})
    world.batch(
        [
            world.observation(source, "status", "open", subject=order(source + str(n)))
            for source in ("erp", "carrier")
            for n in range(60)
        ]
    )
    offered = world.editor.all("/spot-checks")
    by_rule = [entry for entry in offered if "standing rule" in entry["summary"]]
    assert (len(offered), len(by_rule), world.cards()) == (5, 3, [])
    world.editor.ok("POST", f"/spot-checks/{by_rule[0]['id']}", {"right": True})
    check = world.editor.ok("POST", f"/spot-checks/{by_rule[1]['id']}", {"right": False})["entry"]
    assert world.editor.refusal("POST", f"/spot-checks/{by_rule[1]['id']}", {"right": True})["status"] == 409
    assert len(world.facts()) == 119
    assert [(rule["decided"], rule["checked"], rule["wrong"]) for rule in world.editor.all("/rules")] == [(60, 2, 1)]
    assert not {entry["id"] for entry in by_rule[:2]} & {entry["id"] for entry in world.editor.all("/spot-checks")}
    world.undo(check)
    assert world.editor.all("/rules")[0]["wrong"] == 0


def test_a_decision_that_no_longer_stands_can_still_be_found_wrong(world):
    entry = world.say("erp", "status", "open")["entry"]
    world.agent.ok(
        "POST", "/observations", {"source": "erp", "ref": "new", "revises": {"source": "erp", "ref": "ref-0"}}
    )
    world.editor.ok("POST", f"/spot-checks/{entry}", {"right": False})
    assert world.ledger()[0]["action"] == "spot_check"


def test_a_viewer_may_undo_only_what_was_recorded_on_their_word(world):
    world.set_up(members=[{"email": world.viewer_email, "owns": ["city"]}])
    viewer = world.api(person=world.viewer_email)
    own, other = world.owner_says("city", "Graz", author=world.viewer_email), world.owner_says("budget", 900)
    assert viewer.refusal("POST", f"/ledger/{other['entry']}/undo")["status"] == 403
    viewer.ok("POST", f"/ledger/{own['entry']}/undo")
    assert [fact["predicate"] for fact in world.facts()] == ["budget"]
