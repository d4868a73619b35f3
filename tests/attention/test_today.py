from django.core import mail as outbox

from governance import mail
from governance.attention import digest
from tests.attention.conftest import card_about, dispute, later, order, teach


def today(world):
    return [card["subject"] and card["subject"]["name"] for card in world.cards(today="true")]


def test_a_lone_claim_has_two_days_of_grace_and_a_guess_has_none(world):
    world.say("mail", "city", "Graz", subject=order(1))
    world.say("mail", "city", "Graz", subject=order(2), text="Maybe it ships to Graz.")
    with later(hours=47):
        assert today(world) == ["PO-2"]
    with later(hours=49):
        assert today(world) == ["PO-1", "PO-2"]


def test_today_holds_the_ten_that_settle_or_teach_most_and_undeclared_predicates_last(world):
    world.say("mail", "colour", "red", subject=order(0), text="Maybe it is red.")
    for number in range(1, 9):
        dispute(world, number, Graz="mail", Linz="carrier")
    dispute(world, 9, Graz="mail chat", Linz="carrier talk")
    assert today(world) == [f"PO-{number}" for number in (9, *range(1, 9), 0)]
    world.say("erp", "status", "open", subject=order(10))
    world.say("mail", "status", "closed", subject=order(10), on=2)
    assert today(world) == [f"PO-{number}" for number in (10, 9, *range(1, 9))]


def test_a_conflict_between_sources_with_a_record_falls_behind_one_that_teaches(world):
    dispute(world, 1, Graz="mail", Linz="carrier")
    dispute(world, 2, Graz="chat", Linz="talk")
    teach(world, range(10, 13))
    assert today(world) == ["PO-2", "PO-1"]


def test_a_recommendation_weighs_records_and_says_why(world):
    dispute(world, 1, Wien="carrier", Linz="mail")
    assert card_about(world, 1)["recommended"] is None
    teach(world, range(10, 14))
    card = card_about(world, 1)
    assert [option["value"] for option in card["options"] if option["id"] == card["recommended"]] == ["Wien"]
    assert "“carrier” right in 4 of 4" in card["recommended_because"]
    assert "“mail” right in 0 of 4" in card["recommended_because"]


def test_a_recommendation_counts_copiers_once(world):
    dispute(world, 1, Linz="mail digest", Wien="carrier")
    assert card_about(world, 1)["recommended"] is None
    dispute(world, 2, Linz="mail digest", Wien="carrier chat")
    card = card_about(world, 2)
    assert [option["value"] for option in card["options"] if option["id"] == card["recommended"]] == ["Wien"]
    assert "1 report may copy another" in card["recommended_because"]


def mailed(world):
    digest.send_digests()
    while mail.send_next():
        pass
    return [message for message in outbox.outbox if world.slug in message.to[0]]


def test_editors_get_today_by_mail_once_a_day_unless_it_is_empty(world):
    world.say("mail", "city", "Graz", subject=order(1))
    assert mailed(world) == []
    with later(days=1):
        assert mailed(world) == []
        dispute(world, 2, Graz="mail", Linz="carrier")
        assert mailed(world) == []
    with later(days=2, minutes=1):
        sent = mailed(world)
        assert mailed(world) == sent
    assert {message.to[0] for message in sent} == {world.owner, world.editor_email, world.admin_email}
    assert sent[0].subject.startswith("2 questions today")
    assert "Which city is right for PO-2?" in sent[0].body
