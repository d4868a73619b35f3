import pytest
from django.core import mail as outbox

from governance import mail, rehearsal
from tests.attention.conftest import card_about, dispute, later, order, pick, teach
from tests.world import ORDER


def trust(world, source="carrier", **more):
    return world.editor.ok("POST", "/rules", {"source": source, "predicates": ["city"]} | more)


def ship(world, numbers, source="carrier"):
    batch = [world.observation(source, "city", "Graz", subject=order(number)) for number in numbers]
    return [receipt["claims"][0] for receipt in world.batch(batch)]


def test_a_preview_counts_what_the_rule_then_commits(world):
    ship(world, range(25))
    dispute(world, 30, Graz="carrier", Linz="mail")
    guess = world.say("carrier", "city", "Linz", text="Maybe it ships to Linz.")
    preview = trust(world, preview=True)
    assert (preview["entry"], preview["claims"], preview["cards"], len(preview["sample"])) == (None, 25, 25, 20)
    assert world.facts() == []
    assert trust(world)["claims"] == len(world.facts()) == 25
    assert world.now(guess)["reason"] == "hedged"
    assert sorted(card["kind"] for card in world.cards()) == ["claim", "conflict"]
    [made] = [entry for entry in world.ledger() if entry["action"] == "make_rule"]
    assert (made["actor"]["kind"], made["summary"]) == ("person", "Made a standing rule: Trust “carrier” on city.")


def test_a_large_preview_is_an_estimate_and_says_so(world, monkeypatch):
    monkeypatch.setattr(rehearsal, "SLOTS_AT_MOST", 10)
    ship(world, range(25))
    preview = trust(world, preview=True)
    assert (preview["claims"], preview["exact"]) == (25, False)


def test_undoing_a_rule_takes_back_only_what_it_alone_committed(world):
    ship(world, range(3))
    entry = trust(world)["entry"]
    ship(world, [0], "mail")
    assert ship(world, [3])[0]["rule"] == "standing_rule"
    world.undo(entry)
    assert [(fact["subject"]["name"], fact["rule"]) for fact in world.facts()] == [("PO-0", "corroborated")]
    assert len(world.cards()) == 3
    assert ship(world, [4])[0]["status"] == "pending"


def test_what_two_rules_cover_outlasts_either(world):
    ship(world, range(3))
    narrow, wide = trust(world)["entry"], trust(world, predicates="*")["entry"]
    assert trust(world)["entry"] == narrow
    world.undo(narrow)
    assert len(world.facts()) == 3
    world.undo(wide)
    assert world.facts() == []


def test_a_trusted_source_follows_itself_up_but_its_contradictions_go_to_a_person(world):
    trust(world)
    world.say("carrier", "city", "Graz")
    world.say("carrier", "city", "Wien", on=2)
    assert world.values("city") == ["Wien"]
    assert world.say("mail", "city", "Linz", on=3)["status"] == "conflict"
    assert [fact["contested"] for fact in world.facts()] == [True]


@pytest.mark.parametrize("days", [(1, 1), (1, 5), (5, 1)])
def test_a_source_that_prevails_wins_against_third_parties(world, days):
    losers = [world.say(source, "city", "Linz", on=days[0]) for source in ("mail", "chat")]
    world.say("carrier", "city", "Graz", on=days[1])
    entry = trust(world, prevails=True)["entry"]
    assert [(fact["value"], fact["contested"]) for fact in world.facts()] == [("Graz", False)]
    assert world.cards() == []
    assert world.now(losers[0])["explanation"] == "A standing rule let another value win."
    world.undo(entry)
    assert world.card("conflict")


@pytest.mark.parametrize("authority", ["owner", "record", "person"])
def test_no_rule_prevails_over_an_owner_a_record_or_a_person(world, authority):
    if authority == "owner":
        world.owner_says("status", "open")
    else:
        world.say("erp" if authority == "record" else "mail", "status", "open")
    if authority == "person":
        world.answer(world.card("claim"), "accept")
    trust(world, predicates=["status"], prevails=True)
    assert world.say("carrier", "status", "closed", on=2)["status"] == "conflict"
    assert world.say("carrier", "status", "open", on=3, ends=True)["status"] == "conflict"
    assert world.values("status") == ["open"]


def test_no_rule_commits_a_value_that_a_person_rejected(world):
    world.say("mail", "city", "Graz")
    world.answer(world.card("claim"), "reject")
    trust(world, prevails=True)
    assert world.say("carrier", "city", "Graz", on=2)["status"] == "pending"


def test_setting_a_claim_aside_is_recorded_and_its_undo_asks_a_person(world):
    trust(world, prevails=True)
    world.say("carrier", "city", "Graz")
    world.say("mail", "city", "Linz", on=2)
    entry = world.ledger()[0]
    assert entry["summary"] == "Set aside “Linz”, and kept “Graz” as the city of PO-7, by a standing rule."
    world.undo(entry["id"])
    world.choose("Linz")
    assert world.values("city") == ["Linz"]


def test_two_undos_in_a_week_suspend_a_rule_and_leave_its_other_facts(world):
    rule = trust(world)
    claims = ship(world, range(5))
    world.undo(claims[0]["entry"])
    with later(days=8):
        world.undo(claims[1]["entry"])
        assert world.editor.all("/rules")[0]["state"] == "active"
        world.undo(claims[2]["entry"])
        while mail.send_next():
            pass
    [listed] = world.editor.all("/rules")
    assert (listed["state"], listed["entry"], listed["decided"]) == ("suspended", rule["entry"], 5)
    [sent] = [message for message in outbox.outbox if message.to == [world.editor_email]]
    assert "PO-1" in sent.body and "PO-2" in sent.body and "PO-0" not in sent.body
    assert ship(world, [3, 9])[1]["status"] == "pending"
    assert len(world.facts()) == 2
    world.editor.ok("PATCH", f"/rules/{listed['id']}", {"active": True})
    assert len(world.facts()) == 3


def test_like_answers_bring_an_offer_that_commits_nothing_by_itself(world):
    ship(world, range(20))
    for card in world.cards()[:12]:
        assert world.cards(kind="rule") == []
        world.answer(card, "accept")
        world.work()
    offer = world.cards()[0]
    assert offer["question"] == "Make this a standing rule? Trust “carrier” on city."
    assert "12 of 12" in offer["explanation"] and "8 waiting cards" in offer["explanation"]
    assert len(world.facts()) == 12
    entry = world.answer(offer, "accept")
    assert (len(world.facts()), world.cards()) == (20, [])
    world.undo(entry)
    world.work()
    assert (len(world.facts()), world.card("rule")["id"]) == (12, offer["id"])


def test_an_offer_that_was_declined_stays_away_and_one_whose_pattern_breaks_retires(world):
    ship(world, range(20))
    entries = [world.answer(card, "accept") for card in world.cards()[:12]]
    world.work()
    declined = world.answer(world.card("rule"), "reject")
    world.answer(world.cards()[0], "accept")
    world.work()
    assert world.cards(kind="rule") == []
    world.undo(declined)
    assert world.card("rule")
    for entry in entries[:2]:
        world.undo(entry)
    world.work()
    assert world.cards(kind="rule") == []


def test_bulk_answers_and_automatic_commits_teach_nothing(world):
    ship(world, range(30))
    ship(world, range(15), "mail")
    ids = [card["id"] for card in world.cards()]
    results = world.editor.ok("POST", "/review", {"cards": [*ids, ids[0] + "0"], "option": "accept"})["results"]
    assert ["entry" in result for result in results] == [True] * 15 + [False]
    ship(world, [40])
    world.work()
    assert (len(world.facts()), world.cards(kind="rule"), world.card("claim")["recommended"]) == (30, [], None)


def test_the_weighing_settles_only_the_conflicts_that_it_is_sure_of(world):
    teach(world, range(8, 20))
    dispute(world, 20, Graz="carrier", Linz="mail")
    dispute(world, 21, Graz="chat", Linz="talk")
    world.say("carrier", "city", "Graz")
    world.say("mail", "city", "Linz", on=9)
    entry = world.editor.ok("POST", "/rules", {"weighing": True})["entry"]
    assert sorted(card["subject"]["name"] for card in world.cards(kind="conflict")) == ["PO-21", ORDER["name"]]
    results = dispute(world, 22, Linz="mail", Wien="carrier")
    assert [result["claims"][0]["rule"] for result in results] == [None, "standing_rule"]
    world.undo(entry)
    assert card_about(world, 20) and card_about(world, 22)


def test_the_weighing_is_offered_and_follows_later_answers(world):
    for number in range(20, 23):
        dispute(world, number, Graz="carrier", Linz="mail")
    dispute(world, 30, Graz="chat", Linz="mail")
    teach(world, range(8, 20))
    world.answer(world.card("rule"), "accept")
    world.work()
    assert [card["subject"]["name"] for card in world.cards()] == ["PO-30"]
    for number in (40, 41, 42):
        dispute(world, number, Graz="chat", Linz="talk")
        pick(world, number, "Graz")
    world.work()
    assert world.cards() == []


@pytest.mark.parametrize(
    "body", [{}, {"source": "nobody"}, {"source": "mail", "weighing": True}, {"source": "mail", "predicates": []}]
)
def test_a_rule_that_names_no_one_class_is_refused(world, body):
    assert world.editor.refusal("POST", "/rules", body)["status"] == 422


def test_a_rule_reaches_an_older_claim_when_that_comes_to_wait(world):
    ship(world, [0])
    ship(world, [0], "mail")
    world.say("carrier", "city", "Graz")
    world.say("mail", "city", "Linz", on=2)
    assert (trust(world)["claims"], len(world.facts())) == (0, 1)
    assert world.editor.ok("POST", "/retractions", {"source": "mail"})["facts"] == 0
    assert ([fact["rule"] for fact in world.facts()], world.cards()) == (["standing_rule"] * 2, [])


def test_a_trusted_source_ends_its_own_fact_but_not_one_that_others_back(world):
    trust(world, predicates=["tag"])
    for source, tag in (("carrier", "own"), ("mail", "shared"), ("chat", "shared")):
        world.say(source, "tag", tag)
    for tag in ("own", "shared"):
        world.say("carrier", "tag", tag, on=2, ends=True)
    assert world.values("tag") == ["shared"]
    assert world.card("conflict")


def test_a_suspended_rule_sets_no_new_claim_aside(world):
    trust(world, prevails=True)
    world.say("carrier", "city", "Graz")
    world.say("mail", "city", "Linz", on=2)
    world.editor.ok("PATCH", f"/rules/{world.editor.all('/rules')[0]['id']}", {"active": False})
    assert world.say("chat", "city", "Wien", on=3)["status"] == "conflict"


def test_twenty_like_answers_in_a_row_bring_an_offer_whatever_came_before(world):
    ship(world, range(25))
    for number, card in enumerate(world.cards()[:23]):
        world.answer(card, "accept" if number >= 3 else "reject")
    world.work()
    assert "20 of 23" in world.card("rule")["explanation"]


def test_each_source_gets_its_own_offer(world):
    for first, source in ((0, "carrier"), (20, "mail")):
        ship(world, range(first, first + 12), source)
    for card in world.cards():
        world.answer(card, "accept")
    world.work()
    assert len(world.cards(kind="rule")) == 2


def test_a_few_wrong_facts_among_many_do_not_make_two_sources_copiers(world):
    ship(world, range(40))
    for claim in ship(world, range(40), "mail")[:3]:
        world.undo(claim["entry"])
    world.work()
    assert len(world.facts()) == 37
