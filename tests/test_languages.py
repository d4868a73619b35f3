"""Everyone reads in their own language, whoever caused the words."""

import json
import re

import pytest
from django.contrib import admin
from django.test import Client
from django.utils import translation

from governance.models import AgentDecision, Mail
from governance.setup.invitations import sign_in_link
from graph.models import User
from graph.phrases import phrase, spoken, wording_of
from tests.governor.conftest import Registry


@pytest.fixture
def world(database):
    return Registry()


def in_chinese(api, method, path, body=None):
    headers = {"Authorization": f"Bearer {api.token}", "Accept-Language": "zh-CN,zh;q=0.9,en;q=0.8"}
    return Client().generic(method, api.root + path, json.dumps(body), "application/json", headers=headers).json()


def language_of(email):
    return User.objects.get(email=email).language


@pytest.mark.parametrize(
    ("header", "language"),
    [*((name, "zh-hans") for name in ("zh", "zh-CN", "zh-TW", "zh-Hant-HK", "fr,zh;q=0.5")), ("fr", "en"), ("", "en")],
)
def test_a_page_follows_the_browser(database, header, language):
    page = Client().get("/sign-in/", headers={"Accept-Language": header}).text
    assert f'<html lang="{language}">' in page
    assert ("登录" in page) == (language == "zh-hans")


def test_the_switch_outranks_the_browser_and_is_remembered(world):
    browser, page = world.browser(world.editor_email), f"/review/{world.slug}/"
    [other] = re.findall(r'name="language" value="([^"]+)"', browser.get(page).text)
    headers = {"Referer": f"http://testserver{page}", "Accept-Language": "en"}
    assert "没有需要你判断的事项" in browser.post("/language/", {"language": other}, headers=headers, follow=True).text
    browser.post("/language/", {"language": "no such language"})
    assert language_of(world.editor_email) == "zh-hans"


def test_only_the_first_sign_in_takes_the_browsers_language(world):
    for header in ("zh-CN", "en"):
        link = sign_in_link(User.objects.get(email=world.editor_email))
        assert Client().get(link, headers={"Accept-Language": header}).status_code == 302
        assert language_of(world.editor_email) == "zh-hans"


@pytest.mark.parametrize(
    ("predicate", "value", "more", "chinese"),
    [
        ("budget", "40.000", {}, "请写成 40000 或 40.0000"),
        ("budget", "100%s", {}, "'100%s' 含有货币"),
        ("due", "2025-02-30", {}, "日历上没有"),
        ("insured", "perhaps", {}, "请写 true 或 false"),
        ("city", "Graz", {"valid_from": "soon"}, "不是完整的日期"),
        ("city", "Graz", {"colour": "red"}, "未知字段"),
        ("x" * 1000, "Graz", {}, "个字符"),
    ],
    ids=lambda each: str(each)[:12],
)
def test_a_refusal_changes_its_message_and_nothing_else(world, predicate, value, more, chinese):
    body = world.observation("mail", predicate, value, **more)
    refusal = in_chinese(world.agent, "POST", "/observations", body)["error"]
    english = world.agent.refusal("POST", "/observations", body)
    assert chinese in refusal.pop("message")
    assert english.pop("message").isascii()
    assert refusal == english


def test_a_decision_is_read_in_either_language_whichever_it_was_made_in(world):
    world.two_ceos()
    with translation.override("zh-hans"):
        world.work()
    [english], [chinese] = world.decisions(), in_chinese(world.editor, "GET", "/decisions")["items"]
    assert english["question"] == "Are “Acme Freight” and “Acme Freight Corp” the same?"
    assert chinese["question"] == "“Acme Freight”和“Acme Freight Corp”是同一个吗？"
    assert english["trace"][1]["reason"] == "Both have tax id “91-Acme Freight”, which identifies an entity."
    assert chinese["trace"][1]["reason"] == "两者有相同的 tax id（“91-Acme Freight”），这是实体的唯一标识。"
    assert chinese["reason"].startswith("合并会使")
    assert not re.search("[一-鿿]", str(list(AgentDecision.objects.of(world.id).values())))
    path = f"/review/{world.slug}/agent/{english['id']}/"
    assert chinese["trace"][1]["reason"] in world.browser(world.owner).get(path, headers={"Accept-Language": "zh"}).text


def test_the_admin_names_every_table_in_chinese(world):
    world.browser(world.admin_email).get("/admin/")  # The tables are registered with the URLs.
    with translation.override("zh-hans"):
        names = {f"{one._meta.verbose_name} {one._meta.verbose_name_plural}" for one in admin.site._registry}
    assert {name for name in names if re.search("[a-z]", name)} == {"Webhook Webhook"}


@pytest.mark.parametrize("table", ["member", "source", "predicate", "token"])
def test_a_set_up_form_has_chinese_labels_and_help(world, table):
    page = world.browser(world.admin_email).get(f"/admin/graph/{table}/add/", headers={"Accept-Language": "zh"})
    with translation.override("zh-hans"):
        texts = [str(text) for field in page.context["adminform"].form for text in (field.label, field.help_text)]
    assert [text for text in texts if re.match("[A-Za-z]", text)] == []


def test_a_wording_with_a_retired_template_is_read_in_english():
    retired = phrase("%(name)s was worded like this once", name="100%")
    with translation.override("zh-hans"):
        said = spoken(wording_of(phrase("They are two, since %(why)s", why=retired)), translation.gettext)
    assert said == "They are two, since 100% was worded like this once"


def test_the_breakers_mail_is_in_each_recipients_language(world):
    merges = [world.decisions(*world.twins(name))[0] for name in ("Norvik Logistics", "Orbisk Marine")]
    world.browser(world.owner).post("/language/", {"language": "zh-hans"})
    for merge in merges:
        in_chinese(world.editor, "POST", f"/decisions/{merge['id']}", {"action": "undo"})
    mails = {mail.to: mail for mail in Mail.objects.of(world.id)}
    assert "已停止合并" in mails[world.owner].subject
    assert "被人工撤销" in mails[world.owner].body
    assert "stopped merging" in mails[world.editor_email].subject
    assert "People undid" in mails[world.editor_email].body


def test_an_invitation_is_not_in_the_language_of_who_invites(world, mailoutbox):
    browser, members = world.browser(world.admin_email), User.objects.get(email=world.owner).memberships
    data = {"action": "invite", "_selected_action": [members.get().pk]}
    browser.post("/admin/graph/member/", data, headers={"Accept-Language": "zh"})
    assert [mail.subject for mail in mailoutbox] == ["You are invited to Ratifact"]
