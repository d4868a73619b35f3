import pytest
from django.contrib import admin
from django.test import Client
from django.urls import reverse

from graph.models import Base, Claim, Member, Source, Token, User
from tests.review.admin_pages import MODELS, SCOPED, SETTINGS, act, errors, fill, listed, rows_of, submit, url
from tests.world import World


def test_every_model_has_an_admin_and_a_place_in_the_sidebar(world):
    assert set(admin.site._registry) == set(MODELS)
    sidebar = world.browser(world.staff_email).get("/admin/").context["sidebar_navigation"]
    assert {item["link"] for group in sidebar[1:] for item in group["items"]} == set(map(url, MODELS))


def test_signing_in_and_out_go_through_the_sign_in_page(world):
    response = Client().get(url(Source), follow=True)
    assert response.redirect_chain[-1][0] == f"{reverse('sign-in')}?next={url(Source)}"
    browser = world.browser(world.admin_email)
    assert browser.post(reverse("admin:logout")).url == reverse("sign-in")
    assert browser.get("/admin/").status_code == 302


def test_editors_and_viewers_stay_out(world):
    for email in (world.editor_email, world.viewer_email):
        browser = world.browser(email)
        for address in ("/admin/", *map(url, MODELS)):
            assert browser.get(address, follow=True).status_code == 403
        browser.post(url(Source, "add"), {"base": world.id, "key": "intruder"})
    assert not rows_of(Source, world).filter(key="intruder").exists()


def test_an_editor_is_told_why_the_admin_is_closed(world):
    refused = world.browser(world.editor_email).get("/admin/", follow=True)
    assert "The admin is for staff and for the admins of a base." in refused.text


def test_another_base_is_not_found(world):
    other = fill(World())
    fill(world)
    other.set_up(members=[{"email": world.admin_email, "role": "editor"}])
    browser, staff = world.browser(world.admin_email), world.browser(world.staff_email)
    for model in SCOPED:
        assert set(listed(browser, model)) == set(rows_of(model, world))
        for view in ("change", "history", "delete"):
            for theirs in rows_of(model, other)[:1]:
                assert browser.get(url(model, view, theirs.pk)).status_code == 404, (model, view)
                assert browser.post(url(model, view, theirs.pk), {"post": "yes"}).status_code == 404, (model, view)
        if admin.site.get_model_admin(model).list_filter:
            assert listed(browser, model, base=other.id) == []
            assert set(listed(staff, model, base=other.id)) == set(rows_of(model, other))
        assert other.slug not in browser.get(url(model)).text


def test_another_bases_history_is_not_found(world):
    other, browser = World(), world.browser(world.admin_email)
    for model in SETTINGS:
        mine, theirs = rows_of(model, world).first(), rows_of(model, other).first()
        version = theirs.history.first().history_id
        for row in (mine, theirs):
            assert browser.get(url(model, "simple_history", row.pk, version)).status_code == 404
    removed = rows_of(Member, other).get(user__email=other.viewer_email)
    other.browser(other.admin_email).post(url(Member, "delete", removed.pk), {"post": "yes"})
    assert browser.get(url(Member, "history", removed.pk)).status_code == 404
    assert other.viewer_email in other.browser(other.admin_email).get(url(Member, "history", removed.pk)).text


def test_choices_autocomplete_and_actions_stay_within_the_base(world, mailoutbox):
    other, browser = fill(World(), "theirs"), world.browser(world.admin_email)
    fill(world, "mine")
    for model in (*SETTINGS[1:], Token):
        assert other.slug not in browser.get(url(model, "add")).text
        assert "base" in errors(submit(browser, url(model, "add"), base=other.id))

    def complete(model, field):
        query = {"app_label": "graph", "model_name": model, "field_name": field}
        return browser.get(reverse("admin:autocomplete"), query)

    assert [found["text"] for found in complete("claim", "subject").json()["results"]] == [
        "Norvik mine Ltd",
        "Norvik mine",
        "mine",
    ]
    assert [found["text"] for found in complete("source", "base").json()["results"]] == [world.slug]
    assert complete("member", "user").status_code == 403

    act(browser, "revoke", *rows_of(Token, other), Token.objects.get(user__email=world.staff_email))
    act(browser, "invite", *rows_of(Member, other))
    assert other.agent.ok("GET", "/facts") and world.staff.ok("GET", "/facts") and not mailoutbox


def test_an_admin_of_two_bases_sees_both_and_not_the_one_between(world):
    _, last = fill(World()), fill(World())
    last.set_up(members=[{"email": world.admin_email, "role": "admin"}])
    assert {claim.base_id for claim in listed(fill(world).browser(world.admin_email), Claim)} == {world.id, last.id}


def test_only_staff_create_bases_and_see_users(world):
    browser, user = world.browser(world.admin_email), User.objects.get(email=world.admin_email)
    assert browser.get(url(Base, "add")).status_code == browser.get(url(User)).status_code == 403
    assert browser.post(url(User, "change", user.pk), {"is_staff": "on"}).status_code == 404
    assert browser.get(url(User, "history", user.pk)).status_code == 404
    assert url(User) not in browser.get("/admin/").text


def test_staff_set_the_flags_of_others_and_see_no_password(world):
    browser, user = world.browser(world.staff_email), User.objects.get(email=world.viewer_email)
    assert user.password not in browser.get(url(User, "change", user.pk)).text
    assert submit(browser, url(User, "change", user.pk), is_staff=True, email="new@example.com").status_code == 302
    assert User.objects.get(email=world.viewer_email).is_staff
    assert browser.post(url(User, "delete", user.pk), {"post": "yes"}).status_code == 403
    assert browser.post(url(User, "change", User.objects.get(email=world.staff_email).pk)).status_code == 403


@pytest.mark.parametrize(("model", "lookup"), [(User, "password__gte"), (Token, "digest__startswith")])
def test_a_secret_cannot_be_filtered_on(world, model, lookup):
    assert world.browser(world.staff_email).get(url(model), {lookup: "a"}).status_code == 400


def test_odd_addresses_are_no_server_error(world):
    browser = world.browser(world.staff_email)
    for odd in ("x", "9" * 30, "\0"):
        for model in (Base, Claim):
            for view in ("change", "history", "delete"):
                assert browser.get(url(model, view, odd)).status_code == 404
        for name in ("base", "predicate", "rule", "subject", "subject__id__exact", "value", "q", "p", "o"):
            assert browser.get(url(Claim), {name: odd}).status_code < 500
