import json
from itertools import permutations
from urllib.parse import urlencode

import pytest

from governance.intake.webhooks import github
from tests.intake.hooks import Hook
from tests.world import day


def event(action, on, by="ines", *, kind="pull_request", number=7, repository="norvik/app", **item):
    item = {"id": 9000 + number, "number": number, "title": "Tidy up", "user": {"login": "ines"}} | item
    item |= {"created_at": day(1), "updated_at": day(on), "closed_at": day(on) if action == "closed" else None}
    return {"action": action, kind: item, "sender": {"login": by}, "repository": {"full_name": repository}}


def merged(on, **more):
    return event("closed", on, "queue[bot]", merged_at=day(on), merged_by={"login": "omar"}, **more)


def facts(world, number=7, **query):
    found = [fact for fact in world.facts(**query) if fact["subject"]["name"].endswith(f"#{number}")]
    assert all(fact["rule"] == "settled" and not fact["contested"] for fact in found)
    return {f["predicate"]: f["value"]["name"] if isinstance(f["value"], dict) else f["value"] for f in found}


@pytest.fixture
def hook(world):
    return Hook(world, "github")


def test_a_merge_settles_that_it_was_merged_by_whom_and_when(world, hook):
    assert hook.github(merged(3)).status_code == 200
    assert facts(world) == {"pull_request_state": "merged", "merged_by": "omar", "merged_on": "2025-03-03"}
    fact = world.editor.ok("GET", f"/facts/{world.facts()[0]['id']}")
    assert fact["one_token"] and fact["valid_from"] == day(3)
    assert world.ledger()[-1]["action"] == "create_base" and not world.cards()


def test_a_pull_request_that_is_only_closed_is_not_merged(world, hook):
    hook.github(event("opened", 1))
    hook.github(event("closed", 2, "omar"))
    closed = {"pull_request_state": "closed", "closed_by": "omar", "closed_on": "2025-03-02"}
    assert facts(world) == closed


def test_dates_are_in_the_bases_time_zone(world, hook):
    world.set_up(time_zone="Pacific/Auckland")
    hook.github(merged(3))
    assert facts(world)["merged_on"] == "2025-03-04"


def test_every_order_of_delivery_gives_the_same_history(world, hook):
    second_closer = "dependabot[bot]"
    story = [("closed", 2, "omar"), ("reopened", 4, "ines"), ("closed", 6, second_closer), ("reopened", 8, "omar")]
    for number, order in enumerate(permutations(story), 1):
        for step in order:
            assert hook.github(event(*step, kind="issue", number=number)).status_code == 200
        assert [facts(world, number, valid_at=day(on)) for on in (3, 5, 7, 9)] == [
            {"issue_state": "closed", "closed_by": "omar", "closed_on": "2025-03-02"},
            {"issue_state": "open"},
            {"issue_state": "closed", "closed_by": second_closer, "closed_on": "2025-03-06"},
            {"issue_state": "open"},
        ], order
    assert not world.cards()


def test_a_late_closing_is_ended_though_its_webhook_was_replaced_and_its_repository_renamed(world, hook):
    hook.github(merged(6, repository="norvik/new"))
    hook.github(event("reopened", 4, repository="norvik/new"))
    assert Hook(world, "github").github(event("closed", 2)).status_code == 200
    assert facts(world) == {"pull_request_state": "merged", "merged_by": "omar", "merged_on": "2025-03-06"}


def test_a_redelivery_changes_nothing(world, hook):
    story = [event("closed", 2), event("reopened", 3)]
    first, entries = [hook.github(one).json() for one in story], world.ledger()
    assert [hook.github(one).json() for one in story] == first
    assert world.ledger() == entries


def test_titles_bodies_and_names_are_neither_claimed_nor_hedge(world, hook):
    words = {"title": "Maybe not merged?", "body": "The budget is 5. This fixes everything."}
    hook.github(merged(3, repository="what-if/not-merged", **words))
    assert set(facts(world)) == {"pull_request_state", "merged_by", "merged_on"}
    assert [observation["text"] for observation in world.editor.all("/observations")] == [None]


def test_a_form_encoded_delivery_is_the_same_event(world, hook):
    form = urlencode({"payload": json.dumps(merged(3, title="a + b & c"))}).encode()
    as_form = hook.github(form, "pull_request", "application/x-www-form-urlencoded")
    assert as_form.json() == hook.github(merged(3)).json() != {"observations": []}


@pytest.mark.parametrize(
    ("name", "payload"), [("ping", {"zen": "Hello"}), ("milestone", merged(3)), ("pull_request", event("edited", 2))]
)
def test_other_events_are_acknowledged(world, hook, name, payload):
    assert hook.github(payload, name).json() == {"observations": []}
    assert world.editor.all("/observations") == []


def test_the_signature_of_githubs_published_example():
    headers = {"X-Hub-Signature-256": "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17"}
    assert github.is_signed("It's a Secret to Everybody", b"Hello, World!", headers)


def test_a_wrong_signature_is_refused_before_the_body_is_read(world, hook):
    body = json.dumps(merged(3)).encode()
    for signature in ("", "sha256=é", hook.sign(body), f"sha256={hook.sign(body + b' ')}"):
        for sent in (body, b"not JSON"):
            assert (
                hook.post(sent, {"X-GitHub-Event": "pull_request", "X-Hub-Signature-256": signature}).status_code == 401
            )
    assert world.editor.all("/observations") == []


def test_a_malformed_or_oversized_delivery_is_refused(hook):
    assert hook.github({"action": "closed"}).json()["error"]["field"] == "sender"
    assert hook.github(b'{"action": "closed", "a": ' + b"[" * 100_000).status_code == 422
    assert hook.github(event("closed", 2, by="\0")).status_code == 422
    assert hook.github(b" " * 11 * 2**20).status_code == 413
