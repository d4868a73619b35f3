"""Creating and revoking webhooks, by API and in the admin."""

import pytest
from django.urls import reverse

from governance.intake.webhooks.github import PREDICATES
from governance.models import Webhook
from tests.intake.hooks import SLACK_SECRET, Hook
from tests.review.admin_pages import act, errors, rows_of, submit, url
from tests.world import World

PING = {"zen": "Hello"}


def test_its_source_settles_what_github_decides_and_no_more(world):
    hook = Hook(world, "github")
    setup = world.staff.ok("GET")
    [source] = [source for source in setup["sources"] if source["key"] == "github"]
    assert source["settles"] == list(PREDICATES) and not source["vouches"]
    assert {p["name"]: p["value"] for p in setup["predicates"] if p["many"] is False}.items() >= PREDICATES.items()
    assert [entry["action"] for entry in world.ledger()[:3]] == ["create_webhook", "issue_token", "configure"]
    assert hook.secret not in str([world.ledger(), world.staff.all("/webhooks")])
    assert (
        "Created a GitHub webhook"
        in world.browser(world.owner).get(reverse("ledger", args=[world.slug]), {"show": "all"}).text
    )


@pytest.mark.parametrize("declared", [{"value": "text"}, {"value": "entity", "many": True}])
def test_a_predicate_that_means_something_else_is_refused_and_nothing_changes(world, declared):
    before = world.set_up(predicates=[{"name": "Closed By"} | declared])
    refusal = world.staff.refusal("POST", "/webhooks", {"service": "github", "source": "github"})
    assert refusal["status"] == 409 and "closed_by" in refusal["message"]
    assert world.staff.ok("GET") == before and world.staff.all("/webhooks") == []


def test_only_the_bases_admin_manages_them(world):
    path = f"/webhooks/{Hook(world, 'slack').created['id']}"
    calls = [
        ("GET", "/webhooks"),
        ("POST", "/webhooks", {"service": "slack", "source": "chat"}),
        ("PUT", f"{path}/secret", {"secret": SLACK_SECRET}),
        ("DELETE", path),
    ]
    assert {client.send(*call).status_code for call in calls for client in (world.editor, world.agent)} == {403}
    assert {World().staff.send(*call).status_code for call in calls[2:]} == {404}
    assert [world.api(person=world.admin_email).send(*call).status_code for call in calls] == [200, 201, 200, 204]


@pytest.mark.parametrize("path", ["/webhooks/{id}", "/tokens/{token}"])
def test_revoking_it_or_its_token_stops_it(world, path):
    hook = Hook(world, "github")
    assert hook.github(PING, "ping").status_code == 200
    world.staff.ok("DELETE", path.format_map(hook.created))
    assert hook.github(PING, "ping").status_code == 401
    assert world.staff.all("/webhooks")[0]["revoked_at"]


def test_it_works_for_its_own_base_alone(world):
    hook = Hook(world, "github")
    hook.path = hook.path.replace(world.slug, World().slug)
    assert hook.github(PING, "ping").status_code == 401


def test_the_admin_shows_githubs_secret_once_and_revokes(world):
    browser = world.browser(world.admin_email)
    response = submit(browser, url(Webhook, "add"), service="github")
    webhook = rows_of(Webhook, world).get()
    assert webhook.url in response.text and webhook.secret in response.text
    for page in (url(Webhook), url(Webhook, "change", webhook.pk)):
        text = browser.get(page).text
        assert webhook.url in text and webhook.secret not in text
    assert browser.get(url(Webhook), {"secret__gte": "a"}).status_code == 400
    act(browser, "revoke", webhook)
    assert world.staff.all("/webhooks")[0]["revoked_at"]


def test_the_admin_takes_slacks_secret_later(world):
    browser, hook = world.browser(world.admin_email), Hook(world, "slack")
    page = url(Webhook, "change", hook.created["id"])
    assert list(errors(submit(browser, page, signing_secret="short"))) == ["signing_secret"]
    assert submit(browser, page, signing_secret=SLACK_SECRET).status_code == 302
    assert hook.slack({"type": "url_verification", "challenge": "c"}).status_code == 200
