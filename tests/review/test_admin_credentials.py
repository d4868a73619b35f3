import re

from django.contrib.admin.models import LogEntry

from graph.models import Member, Token
from ledger.models import Entry
from tests.review.admin_pages import act, errors, rows_of, submit, url
from tests.world import Api


def test_a_token_is_shown_once_and_works_until_revoked(world):
    browser = world.browser(world.admin_email)
    response = submit(browser, url(Token, "add"), agent="mailer", sources="MAIL\nchat")
    [secret] = set(re.findall(r"rf_[\w-]{43}", response.text))
    assert "no-store" in response["Cache-Control"]
    assert "messages" not in browser.cookies and "_messages" not in browser.session
    assert not LogEntry.objects.filter(user__email=world.admin_email).exists()
    agent, token = Api(world.slug, secret), rows_of(Token, world).get(agent="mailer")
    agent.ok("POST", "/observations", world.observation("mail", "city", "Oslo"))

    for page in (url(Token), url(Token, "change", token.pk)):
        text = browser.get(page).text
        assert "mail, chat" in text and secret not in text and token.digest not in text
    assert browser.post(url(Token, "change", token.pk), {"sources": "erp"}).status_code == 403
    assert browser.post(url(Token, "delete", token.pk), {"post": "yes"}).status_code == 403

    assert 'value="revoke"' in browser.get(url(Token, "change", token.pk)).text
    act(browser, "revoke", token)
    assert 'value="revoke"' not in browser.get(url(Token, "change", token.pk)).text
    assert agent.send("GET", "/facts").status_code == 401
    actions = rows_of(Entry, world).filter(actor_name=world.admin_email).order_by("id").values_list("action", flat=True)
    assert list(actions) == ["issue_token", "revoke_token"]
    history = browser.get(url(Token, "history", token.pk)).context["entries"]
    assert [(entry.action, entry.actor_name) for entry, _ in history] == [(one, world.admin_email) for one in actions]


def test_a_refused_token_is_a_form_error(world):
    browser = world.browser(world.admin_email)
    for field, value in {"sources": "unknown", "speaks_for": "stranger@example.com", "agent": ""}.items():
        assert list(errors(submit(browser, url(Token, "add"), **{"agent": "mailer", field: value}))) == [field]
    assert not rows_of(Token, world).filter(agent="mailer").exists()


def test_staff_revoke_a_staff_token(world):
    browser, token = world.browser(world.staff_email), Token.objects.get(user__email=world.staff_email)
    assert browser.get(url(Token, "change", token.pk)).status_code == 200
    assert "no ledger records it" in browser.get(url(Token, "history", token.pk)).text
    act(browser, "revoke", token)
    assert world.staff.send("GET", "/facts").status_code == 401


def test_staff_see_an_invitation_and_a_bases_admin_mails_it(world, mailoutbox):
    member = rows_of(Member, world).get(user__email=world.viewer_email)
    [(email, link)] = act(world.browser(world.staff_email), "invite", member).context["secrets"]
    assert email == world.viewer_email and not mailoutbox

    response = act(world.browser(world.admin_email), "invite", member)
    [mail] = mailoutbox
    prefix = link.rstrip("/").rpartition("/")[0]
    assert mail.to == [email] and prefix in mail.body and prefix not in response.text


def test_mail_that_fails_is_a_message(world, monkeypatch):
    def refuse(*args):
        raise OSError("no route")

    monkeypatch.setattr("governance.setup.invitations.send_mail", refuse)
    response = act(world.browser(world.admin_email), "invite", rows_of(Member, world).first())
    assert "could not be mailed" in response.text
