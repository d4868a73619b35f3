from itertools import permutations

import pytest

from governance.explanations import explain
from tests.intake.hooks import SLACK_SECRET, Hook
from tests.world import ORDER, day

FIRST, SECOND, THIRD = "1740830400.000100", "1740916800.000200", "1741003200.000300"
DUE = "PO-7 is due on October 6, 2025."


def message(text=DUE, ts=FIRST, user="UOWNER", **more):
    return {"type": "message", "channel": "CBUY", "user": user, "ts": ts, "text": text} | more


def change(before, after, ts):
    return message(None, ts, None, subtype="message_changed", message=after, previous_message=before)


def deletion(before, ts):
    return message(None, ts, None, subtype="message_deleted", deleted_ts=before["ts"], previous_message=before)


class Workspace:
    def __init__(self, world):
        self.world, self.hook = world, Hook(world, "slack", secret=SLACK_SECRET)
        handles = {world.owner: ["UOWNER", "BOWNED"], world.editor_email: ["UCLERK", "CBUY"]}
        world.set_up(members=[{"email": email, "handles": listed} for email, listed in handles.items()])
        self.reader = world.api(agent="reader", sources=["slack"], reads_pending=True)

    def send(self, event, **headers):
        response = self.hook.slack({"type": "event_callback", "event": event}, **headers)
        assert response.status_code == 200, response.content
        return [self.reader.ok("GET", f"/observations/{one}") for one in response.json()["observations"]]

    def claim(self, observation, quote=DUE):
        claims = [{"subject": ORDER, "predicate": "due", "value": "2025-10-06", "quote": quote}]
        return self.reader.ok("POST", f"/observations/{observation['id']}/claims", {"claims": claims})["claims"][0]


@pytest.fixture
def slack(world):
    return Workspace(world)


def test_the_url_exists_before_the_secret_and_answers_the_challenge_once_it_is_set(world):
    hook, challenge = Hook(world, "slack"), {"type": "url_verification", "challenge": "<b>3eZ"}
    hook.secret = ""
    assert hook.slack(challenge).status_code == 401
    world.staff.ok("PUT", f"/webhooks/{hook.created['id']}/secret", {"secret": SLACK_SECRET})
    hook.secret = SLACK_SECRET
    assert hook.slack(challenge).json() == {"challenge": "<b>3eZ"}
    assert world.ledger()[0]["action"] == "set_webhook_secret"


def test_a_wrong_signature_or_an_old_one_is_refused(world, slack):
    body = {"type": "event_callback", "event": message()}
    wrong = [{"age": 310}, {"age": -310}, {"X-Slack-Signature": "v0=é"}, {"X-Slack-Request-Timestamp": "nan"}]
    assert {slack.hook.slack(body, **one).status_code for one in wrong} == {401}
    assert world.editor.all("/observations") == []
    assert slack.hook.slack(body, age=290).status_code == 200


def test_a_message_waits_for_claims_and_a_retry_changes_nothing(world, slack):
    [said] = slack.send(message("Bolts &amp; nuts &lt;5 mm, <@UCLERK>"))
    assert (said["author"], said["audience"], said["claims"]) == ("UOWNER", ["CBUY", "UCLERK"], [])
    assert (said["text"], said["said_at"]) == ("Bolts & nuts <5 mm, <@UCLERK>", "2025-03-01T12:00:00.000100Z")
    assert slack.send(message("Bolts &amp; nuts &lt;5 mm, <@UCLERK>"), **{"X-Slack-Retry-Num": "1"}) == [said]
    assert [one["id"] for one in slack.reader.all("/observations", interpreted="false")] == [said["id"]]


@pytest.mark.parametrize("where", [{}, {"thread_ts": FIRST}, {"thread_ts": FIRST, "subtype": "thread_broadcast"}])
def test_an_owner_is_known_by_handle_in_a_thread_too(slack, where):
    [said] = slack.send(message(ts=SECOND, **where))
    assert slack.claim(said)["rule"] == "owner"
    assert (f"CBUY/{FIRST}" in said["audience"]) == bool(where)


@pytest.mark.parametrize("app", [{"bot_id": "B1"}, {"app_id": "A1"}, {"bot_id": "BOWNED", "subtype": "bot_message"}])
def test_a_bot_is_no_owner_though_it_posts_as_one(slack, app):
    [said] = slack.send(message(**app))
    assert said["author"] in app.values() and slack.claim(said)["reason"] == "uncorroborated"


def test_a_member_of_the_channel_is_no_second_witness(world, slack):
    [said] = slack.send(message(user="USUPPLIER"))
    claim = slack.claim(said)
    world.say("sheet", "due", "2025-10-06", author=world.editor_email, said_at=day(2))
    assert world.now(claim)["explanation"] == explain("pending", "", "not_independent", "audience")


def test_edits_replace_a_message_in_any_order(slack):
    for number, order in enumerate(permutations(range(3))):
        versions = [message(text, f"1740830400.00000{number}") for text in ("one", "two", "three")]
        edits = [change(*versions[:2], SECOND), change(*versions[1:], THIRD)]
        sent = [slack.send([versions[0], *edits][step])[0] for step in order]
        now = [slack.reader.ok("GET", f"/observations/{one['id']}") for one in sent]
        assert [one["text"] for one in now if not one["replaced"]] == ["three"]


def test_a_link_preview_is_no_edit(world, slack):
    claim = slack.claim(slack.send(message())[0])
    previewed = message(attachments=[{"text": "A page", "is_msg_unfurl": True, "ts": 12}])
    assert slack.send(change(message(), previewed, SECOND)) == slack.send(change(None, previewed, SECOND)) == []
    assert world.now(claim)["status"] == "committed"


@pytest.mark.parametrize("tombstone", [False, True])
def test_a_deletion_takes_back_the_message_and_what_it_quoted(world, slack, tombstone):
    said = message(f"&gt; When?\n{DUE}")
    own, quoted = slack.send(said)
    assert slack.claim(own)["rule"] == "owner"
    stone = message("This message was deleted.", user="USLACKBOT", subtype="tombstone")
    gone = slack.send(change(said, stone, SECOND) if tombstone else deletion(said, SECOND))
    assert [one["text"] for one in gone] == [None, None] and world.facts() == []
    assert slack.reader.ok("GET", f"/observations/{quoted['id']}")["replaced"]


@pytest.mark.parametrize("text", [f"&gt; {DUE}\nNoted.", f"Noted.\n&gt;&gt;&gt;\n{DUE}"])
def test_a_block_quote_is_not_the_senders_word(slack, text):
    own, quoted = slack.send(message(text))
    assert (own["text"], quoted["text"], quoted["author"]) == ("Noted.", DUE, None)
    assert [slack.claim(one)["reason"] for one in (own, quoted)] == ["unsupported_quote", "uncorroborated"]


def test_a_share_derives_from_an_original_that_can_still_arrive(slack):
    shared = {"is_share": True, "channel_id": "CBUY", "ts": FIRST, "author_id": "UOWNER", "text": DUE}
    own, copy = slack.send(message("", SECOND, "UCLERK", channel="COPS", attachments=[shared]))
    assert own["derived_from"] == copy["derived_from"] == [{"source": "slack", "ref": f"CBUY/{FIRST}"}]
    assert [(one["author"], one["text"]) for one in (own, copy)] == [("UCLERK", None), ("UOWNER", DUE)]
    assert slack.claim(copy)["status"] == "pending"
    [original] = slack.send(message())
    assert original["said_at"] == copy["said_at"] and slack.claim(original)["rule"] == "owner"


def test_other_events_are_acknowledged_and_malformed_ones_refused(slack):
    assert slack.send(message(subtype="channel_join")) == slack.send({"type": "reaction_added"}) == []
    assert slack.hook.slack({"type": "app_rate_limited"}).json() == {"observations": []}
    assert slack.hook.slack({"type": "event_callback", "event": message(ts="soon")}).json()["error"]["field"] == "ts"
    assert slack.hook.slack(b'{"type": "x", "event": {"a": ' + b"[" * 100_000).status_code == 422
