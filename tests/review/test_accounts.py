from datetime import datetime, timedelta

import pytest
from django.template.loader import render_to_string
from django.test import Client

from governance.setup.invitations import invitation_link, invitation_signer, sign_in_link, sign_in_signer
from graph.models import User
from tests.world import World

PASSWORD = "plum-tree-91"
LINKS = pytest.mark.parametrize("link_for", [invitation_link, sign_in_link])


@pytest.fixture
def editor(world):
    return User.objects.get(email=world.editor_email)


def set_password(client, link, password=PASSWORD):
    return client.post(client.get(link).url, {"new_password1": password, "new_password2": password}, follow=True)


def assert_dead(link):
    client = Client()
    response = client.get(link, follow=True)
    assert (response.status_code, response["Referrer-Policy"]) == (410, "no-referrer")
    assert "no longer works" in response.text
    assert "_auth_user_id" not in client.session


def test_an_invitation_sets_a_password_signs_in_and_works_once(world, editor):
    link = invitation_link(editor)
    assert set_password(Client(), link).request["PATH_INFO"] == f"/review/{world.slug}/"
    assert_dead(link)


def test_the_password_form_has_no_token_in_its_address(editor):
    link = invitation_link(editor)
    assert link.split("/")[-2] not in Client().get(link).url


def test_a_weak_password_is_refused_and_the_link_still_works(editor):
    link = invitation_link(editor)
    assert "too short" in set_password(Client(), link, "abc").text
    assert Client().get(link, follow=True).status_code == 200


def test_a_sign_in_link_lands_on_review_and_works_once(world, editor):
    link = sign_in_link(editor)
    assert Client().head(link).status_code == 405
    assert Client().get(link, follow=True).request["PATH_INFO"] == f"/review/{world.slug}/"
    assert_dead(link)


@LINKS
def test_an_inactive_users_link_is_dead(editor, link_for):
    link = link_for(editor)
    User.objects.filter(id=editor.id).update(is_active=False)
    assert_dead(link)


@LINKS
def test_a_link_expires(editor, link_for, monkeypatch):
    link = link_for(editor)
    for signer in (invitation_signer, sign_in_signer):
        monkeypatch.setattr(signer, "_now", lambda: datetime.now() + timedelta(days=4))  # noqa: DTZ005
    assert_dead(link)


@pytest.mark.parametrize("page", ["invitation", "sign-in"])
def test_a_malformed_link_is_dead(editor, page):
    for rest in ("x/y", f"{'9' * 40}/a-b", f"{editor.id}/cut", f"{editor.id}/set-password"):
        assert_dead(f"/{page}/{rest}/")


def test_one_kind_of_link_is_not_the_other(editor):
    assert_dead(invitation_link(editor).replace("/invitation/", "/sign-in/"))


def test_signing_in_and_out(world, editor):
    set_password(Client(), invitation_link(editor))
    client, ledger = Client(), f"/review/{world.slug}/ledger/"
    form = client.get(ledger).url
    assert "is wrong" in client.post(form, {"username": editor.email, "password": "other"}).text
    assert client.post(form, {"username": editor.email.upper(), "password": PASSWORD}).url == ledger
    assert client.get("/sign-out/").status_code == 405
    client.post("/sign-out/")
    assert client.get("/").url.startswith("/sign-in/")


def test_home_lists_several_bases_with_their_cards(world):
    other = World()
    other.set_up(name="Second", members=[{"email": world.editor_email, "role": "viewer"}])
    other.say("mail", "city", "Oslo")
    page = world.browser(world.editor_email).get("/").text
    assert all(words in page for words in ("Second", "1 card<", "0 cards<"))


def test_home_says_what_to_do_without_a_base(world):
    loner = User.objects.for_email(f"loner@{world.slug}.example")
    assert "not in a base yet" in world.browser(loner.email).get("/").text


def test_only_staff_and_admins_are_shown_the_admin(world):
    for email, linked in ((world.staff_email, True), (world.admin_email, True), (world.editor_email, False)):
        assert ('href="/admin/"' in world.browser(email).get(f"/review/{world.slug}/").text) == linked


def test_error_pages_are_friendly(database):
    assert "Nothing is here" in Client().get("/nowhere/").text
    assert "has expired" in Client(enforce_csrf_checks=True).post("/sign-in/").text
    assert "Something went wrong" in render_to_string("500.html")
