from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import count
from unittest.mock import patch

import pytest
from django.core import mail
from django.db import connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from governance.models import RateWindow
from governance.rates.limiting import NEW_TOKENS
from governance.setup.invitations import invitation_link, sign_in_link
from graph.models import Token, User

PASSWORD = "plum-tree-91"
_addresses = count(1)


def newcomer(address=None):
    return Client(REMOTE_ADDR=address or f"2001:db8:{next(_addresses):x}::1")


def sign_in(client, email, password="wrong"):
    return client.post("/sign-in/", {"username": email, "password": password})


def is_held_back(response, minutes):
    return response.status_code == 429 and 0 < int(response["Retry-After"]) <= minutes * 60


@pytest.fixture
def editor(world):
    user = User.objects.get(email=world.editor_email)
    user.set_password(PASSWORD)
    user.save()
    return user


def test_ten_wrong_passwords_hold_back_one_address_for_five_minutes(editor, monkeypatch):
    guesser = newcomer()
    assert {sign_in(guesser, editor.email).status_code for _ in range(10)} == {200}
    for spelling in (editor.email, f" {editor.email.upper()} ", editor.email.replace("e", "ｅ")):
        assert is_held_back(sign_in(guesser, spelling, PASSWORD), 5)
    # Its further tries count for nothing against the account.
    assert {sign_in(guesser, editor.email).status_code for _ in range(50)} == {429}
    assert sign_in(newcomer(), editor.email, PASSWORD).status_code == 302
    later = timezone.now() + timedelta(minutes=5)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert sign_in(guesser, editor.email, PASSWORD).status_code == 302
    assert not RateWindow.objects.filter(ends_at__lte=later).exists()
    RateWindow.objects.all().delete()


def test_signing_in_forgives_the_mistakes_before_it(editor):
    for _ in range(2):
        client = newcomer("198.51.100.1")
        assert {sign_in(client, editor.email).status_code for _ in range(9)} == {200}
        assert sign_in(client, editor.email, PASSWORD).status_code == 302


def test_strangers_close_an_account_to_new_browsers_alone(world, editor):
    own, invited, anothers = newcomer(), newcomer(), newcomer()
    invited.post(invited.get(invitation_link(editor)).url, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    anothers.get(sign_in_link(User.objects.get(email=world.viewer_email)))
    sign_in(own, editor.email, PASSWORD)
    for client in (own, invited, anothers):
        client.post("/sign-out/")
    assert {sign_in(newcomer(), editor.email).status_code for _ in range(49)} == {200}
    assert is_held_back(sign_in(newcomer(), editor.email, PASSWORD), 5)
    assert is_held_back(sign_in(anothers, editor.email, PASSWORD), 5)
    assert [sign_in(client, editor.email, PASSWORD).status_code for client in (own, invited)] == [302, 302]
    assert [sign_in(own, editor.email).status_code for _ in range(11)] == [200] * 10 + [429]


def test_one_network_cannot_try_every_account_whatever_its_headers_say(world):
    def guess(number):
        client = Client(REMOTE_ADDR=f"2001:db8:ffff::{number:x}", HTTP_X_FORWARDED_FOR=f"203.0.113.{number % 250}")
        return sign_in(client, f"{number}@{world.slug}.example")

    RateWindow.objects.all().delete()
    guess(0)
    RateWindow.objects.filter(key__startswith="sign-ins by address").update(count=F("count") + 298)
    assert guess(1).status_code == 200
    with CaptureQueriesContext(connection) as queries:
        assert is_held_back(guess(300), 5)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert world.slug not in str([*RateWindow.objects.values_list()])


def test_guesses_at_the_same_moment_on_other_connections_share_the_limit(editor):
    def guess(_):
        try:
            return sign_in(newcomer("198.51.100.2"), editor.email).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(guess, range(24))) == [200] * 10 + [429] * 14


def test_dead_links_are_limited_and_a_live_one_still_works(editor):
    client, links = newcomer(), ["/sign-in/1/forged/", "/invitation/1/forged/", "/first-run/forged/"]
    assert {client.get(links[number % 3]).status_code for number in range(100)} == {410}
    assert all(is_held_back(client.get(link), 5) for link in links)
    assert client.get(sign_in_link(editor)).status_code == 302


def test_wrong_tokens_are_limited_and_a_valid_one_still_works(world):
    def ask(client, token, path="/predicates"):
        return client.get(world.agent.root + path, headers={"Authorization": f"Bearer {token}"})

    client = newcomer("::ffff:198.51.100.3")
    assert {ask(client, number).status_code for number in range(600)} == {401}
    assert all(is_held_back(ask(client, "wrong", path), 1) for path in ("/predicates", "/mcp"))
    assert ask(client, "wrong").json()["error"]["status"] == 429
    assert ask(client, world.agent.token).status_code == 200
    assert ask(newcomer("::ffff:198.51.100.4"), "wrong").status_code == 401


def test_making_tokens_is_limited_for_each_person(world):
    RateWindow.objects.all().delete()
    world.api(agent="first")
    RateWindow.objects.update(count=NEW_TOKENS.tries - 1)
    world.api(agent="last")
    assert is_held_back(world.staff.send("POST", "/tokens", {"agent": "one too many"}), 1)
    assert not Token.objects.filter(base=world.id, agent="one too many").exists()
    assert world.editor.ok("POST", "/tokens", {"person": world.editor_email})


def test_invitations_cannot_flood_a_mailbox_or_the_mail_server(world):
    admin = world.api(person=world.admin_email)
    sent = [admin.send("POST", "/invitations", {"email": world.viewer_email}) for _ in range(21)]
    assert [one.status_code for one in sent[:20]] == [201] * 20 and is_held_back(sent[20], 60)
    assert admin.ok("POST", "/invitations", {"email": world.owner})
    RateWindow.objects.filter(key__startswith="invitations by sender", count=21).update(count=1000)
    assert is_held_back(admin.send("POST", "/invitations", {"email": world.editor_email}), 60)
    assert len(mail.outbox) == 21


def test_invitations_that_could_not_be_mailed_leave_the_allowance(world):
    admin, body = world.api(person=world.admin_email), {"email": world.viewer_email}
    with patch("governance.setup.invitations.send_mail", side_effect=ConnectionRefusedError):
        assert {admin.send("POST", "/invitations", body).status_code for _ in range(21)} == {503}
    assert admin.send("POST", "/invitations", body).status_code == 201


@pytest.mark.parametrize("forwarded", ["198.51.100.5:{}", "[2001:db8:fffe::1]:{}", "unknown:{}"])
def test_a_port_that_a_proxy_forwards_is_no_part_of_the_address(editor, forwarded):
    statuses = [sign_in(newcomer(forwarded.format(50_000 + n)), editor.email).status_code for n in range(11)]
    assert statuses == [200] * 10 + [429]
