import json
import shlex
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from django.db import connection
from django.test import Client

from governance.setup.first_run import first_run_token
from graph.models import Base, Source, Token, User
from review.admin.guide import guide_url
from tests.review.admin_pages import rows_of, submit, url
from tests.world import Api

PASSWORD = "plum-harbour-91"


@pytest.fixture
def link(database):
    """Tests share a database, so this takes away the passwords that others gave to staff."""
    User.objects.filter(is_staff=True).update(password="!")
    return f"/first-run/{first_run_token()}/"


def claim(link, browser=None, password=PASSWORD):
    email = f"{uuid4().hex}@example.com"
    response = (browser or Client()).post(link, {"email": email, "new_password1": password, "new_password2": password})
    return response.status_code, User.objects.filter(email=email).first()


def test_the_link_makes_one_staff_account_and_then_is_dead(link):
    browser = Client()
    assert browser.get(link).status_code == 200
    assert claim(link, browser, "12345") == (200, None)
    status, user = claim(link, browser)
    assert status == 302 and user.is_staff and user.check_password(PASSWORD)
    assert browser.get("/admin/").status_code == 200
    assert first_run_token() is None
    assert Client().get(link).status_code == 410 and claim(link) == (410, None)


def test_only_the_whole_fresh_link_of_this_server_works(link, settings):
    for wrong in ("/first-run/staff/", link[:-2] + "/", "/first-run/界/"):
        assert claim(wrong) == (410, None)
    settings.PASSWORD_RESET_TIMEOUT = -1
    assert claim(link) == (410, None)
    settings.PASSWORD_RESET_TIMEOUT, settings.SECRET_KEY = 60, "another server's"
    assert claim(link) == (410, None)


def test_of_requests_at_once_one_wins(link):
    def in_own_connection(_):
        try:
            return claim(link)[0]
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(in_own_connection, range(4))) == [302, 410, 410, 410]


@pytest.mark.parametrize("preset", ["software", "purchasing", "crm", ""])
def test_the_guide_ends_in_a_request_that_works(world, preset):
    browser, slug, name = world.browser(world.staff_email), f"{world.slug}-2", "Ana's $(base) <b>"
    step = submit(browser, guide_url(), name=name, slug=slug, preset=preset)
    if not preset:
        assert step.url.startswith(url(Source, "add"))
        step = submit(browser, step.url)
    *_, header, _, _, _, body = shlex.split(submit(browser, step.url).context["example"]["curl"])
    receipt = Api(slug, header.split()[-1]).ok("POST", "/observations", json.loads(body))
    assert [claim["status"] for claim in receipt["claims"]] == ["pending"]
    assert json.loads(body)["claims"][0]["subject"]["name"] == name


def test_a_bases_admin_applies_a_preset_and_finds_its_review(world):
    browser = world.browser(world.admin_email)
    assert submit(browser, url(Base, "change", world.id), preset="crm", name="<b>Sales").status_code == 302
    assert rows_of(Source, world).filter(key="billing").exists()
    front = browser.get("/admin/").text
    assert f'href="/review/{world.slug}/"' in front and "Review &lt;b&gt;Sales" in front and "<b>Sales" not in front


def test_the_token_form_lists_the_sources_of_ones_own_base_alone(world):
    world.staff.root += "-other"
    world.set_up(sources=[{"key": "their-source"}])
    other, browser = Base.objects.get(slug=f"{world.slug}-other"), world.browser(world.admin_email)
    assert "talk, mail, chat" in browser.get(url(Token, "add")).text
    assert "their-source" not in browser.get(url(Token, "add"), {"base": other.pk}).text
