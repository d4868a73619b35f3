from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from graph.errors import NotFound
from graph.models import Base, Member, Predicate, Source
from ledger.models import Entry
from tests.review.admin_pages import SETTINGS, errors, rows_of, submit, url


@pytest.fixture
def browser(world):
    return world.browser(world.admin_email)


def page(model, world, **which):
    return url(model, "change", rows_of(model, world).get(**which).pk)


def state(world):
    return [list(rows_of(model, world).order_by("pk").values()) for model in (*SETTINGS, Entry)]


def test_an_edit_is_in_the_ledger_and_reaches_waiting_claims(world, browser):
    claim = world.say("carrier", "city", "Oslo")
    response = submit(browser, page(Source, world, key="carrier"), settles=" city \r\n\r\ndue\r\ncity")
    assert response.status_code == 302
    assert world.now(claim)["rule"] == "settled"
    entry = rows_of(Entry, world).filter(action="configure").latest("id")
    assert entry.actor_name == world.admin_email
    assert [change["after"] for change in entry.details["changes"]] == [{"settles": ["city", "due"]}]
    assert "city\ndue</textarea>" in browser.get(page(Source, world, key="carrier")).text


def test_saving_an_untouched_form_changes_nothing(world, browser):
    world.say("mail", "undeclared", "x")
    before = state(world)
    for model in SETTINGS:
        for row in rows_of(model, world):
            assert submit(browser, url(model, "change", row.pk)).status_code == 302, row
    assert state(world) == before


def test_staff_create_a_base(world):
    staff, slug = world.browser(world.staff_email), f"{world.slug}-2"
    assert "slug" in errors(submit(staff, url(Base, "add"), slug=world.slug, name="Again"))
    assert "slug" in errors(submit(staff, url(Base, "add"), slug=f"-{slug}", name="New"))
    assert "time_zone" in errors(submit(staff, url(Base, "add"), slug=slug, name="New", time_zone="Mars"))
    assert not Base.objects.filter(slug=slug).exists()
    response = submit(staff, url(Base, "add"), slug=slug, name="New", time_zone="Asia/Shanghai", _continue="1")
    base = Base.objects.get(slug=slug, name="New", time_zone="Asia/Shanghai")
    assert response.url == url(Base, "change", base.pk)
    assert [entry.action for entry in base.chain.entries.order_by("id")] == ["create_base", "configure"]


def test_add_a_member_a_source_and_a_predicate(world, browser):
    submit(browser, url(Member, "add"), email=f"New@{world.slug}.example", role="editor", owns="colour")
    submit(browser, url(Source, "add"), key="wiki", vouches=True)
    submit(browser, url(Predicate, "add"), name="colour", value="text", many="false", aliases="hue")
    agent = world.api(agent="reader", sources=["wiki"])
    said = world.observation("wiki", "hue", "red", author=f"new@{world.slug}.example", text="It is red.")
    assert agent.ok("POST", "/observations", said)["claims"][0]["rule"] == "owner"


def test_a_refusal_is_a_form_error_and_changes_nothing(world, browser):
    world.say("mail", "city", "Oslo")
    before = state(world)
    for address, changes, field in [
        (url(Member, "add"), {"email": world.viewer_email.upper(), "role": "admin"}, "email"),
        (url(Source, "add"), {"key": "MAIL", "vouches": True}, "key"),
        (url(Source, "add"), {"key": "mail", "vouches": True}, "__all__"),
        (url(Predicate, "add"), {"name": "Tax-ID", "value": "text"}, "name"),
        (url(Predicate, "add"), {"name": "eta", "value": "text"}, "name"),
        (url(Predicate, "add"), {"name": "new", "value": "text", "aliases": "due"}, "aliases"),
        (page(Predicate, world, name="city"), {"value": "date"}, "value"),
        (page(Predicate, world, name="city"), {"value": ""}, "value"),
        (page(Predicate, world, name="city"), {"many": "unknown"}, "many"),
        (page(Predicate, world, name="note"), {"many": "false"}, "__all__"),
        (page(Source, world, key="mail"), {"settles": "x" * 501}, "settles"),
        (page(Source, world, key="mail"), {"copies": "a\0b"}, "copies"),
    ]:
        assert list(errors(submit(browser, address, **changes))) == [field], changes
    assert state(world) == before


def test_names_are_fixed_and_only_members_are_deleted(world, browser):
    before = state(world)
    renames = {"slug": "other", "key": "other", "email": "other@example.com", "base": world.id + 1}
    for model in SETTINGS:
        row = rows_of(model, world).first()
        submit(browser, url(model, "change", row.pk), **renames, **({} if model is Base else {"name": "other"}))
        if model is not Member:
            assert browser.post(url(model, "delete", row.pk), {"post": "yes"}).status_code == 403
    assert state(world) == before


def test_remove_a_member(world, browser, monkeypatch):
    address = url(Member, "delete", rows_of(Member, world).get(user__email=world.editor_email).pk)
    assert browser.get(address).status_code == 200

    def refuse(*args):
        raise NotFound("There is no such member.")

    with monkeypatch.context() as patched:
        patched.setattr("review.admin.people.remove_member", refuse)
        assert "There is no such member." in browser.post(address, {"post": "yes"}, follow=True).text
    browser.post(address, {"post": "yes"})
    assert world.editor.send("GET", "/facts").status_code == 401
    assert rows_of(Entry, world).latest("id").action == "remove_member"


def test_history_says_who_changed_what_and_cannot_revert(world, browser):
    submit(browser, page(Base, world), name="Renamed")
    history = browser.get(url(Base, "history", world.id))
    assert "Renamed" in history.text and history.context["revert_disabled"]
    assert rows_of(Base, world).get().history.first().history_user.email == world.admin_email
    before = state(world)
    for model in SETTINGS:
        row = rows_of(model, world).first()
        version = url(model, "simple_history", row.pk, row.history.last().history_id)
        response = browser.get(version)
        assert response.status_code == 200
        assert not [name for name in response.context["adminform"].form.fields if f'name="{name}"' in response.text]
        assert browser.post(version, {"name": "Old", "time_zone": "UTC", "role": "admin"}).status_code == 403
    assert state(world) == before


def test_shared_errors_are_shown_by_key(world, browser):
    rows_of(Source, world).filter(key="mail").update(shares_errors_with=[rows_of(Source, world).get(key="carrier").pk])
    assert "carrier" in browser.get(page(Source, world, key="mail")).text


def test_forms_and_agents_write_at_once_and_one_adds_each_name(world):
    def add(browser):
        return [submit(browser, url(Source, "add"), key=f"new {number}").status_code for number in range(5)]

    def write(_):
        return [world.say("mail", "tag", f"tag {number}")["status"] for number in range(30)]

    def in_own_connection(job):
        try:
            return job(world.browser(world.admin_email))
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        one, other, _ = pool.map(in_own_connection, [add, add, write], timeout=50)
    assert [sorted(pair) for pair in zip(one, other, strict=True)] == [[200, 302]] * 5
