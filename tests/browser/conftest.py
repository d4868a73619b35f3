"""Debian's Chromium, against a live server on the test database."""

import os
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.db import connections
from playwright.sync_api import expect, sync_playwright
from pytest_django.live_server_helper import LiveServer

CHROMIUM = Path("/usr/bin/chromium")
DESKTOP = {"width": 1280, "height": 900}
expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM.exists():
        missing = f"The browser tests need {CHROMIUM}. Install it with: apt-get install chromium fonts-noto-cjk"
        if os.environ.get("CI") == "true":
            pytest.fail(missing, pytrace=False)
        pytest.skip(missing)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django would take for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(executable_path=CHROMIUM)
        # Django opened a connection of its own for that loop, and PostgreSQL drops no database that is in use.
        connections.close_all()


@pytest.fixture(scope="package")
def server(_test_database):
    """Not pytest-django's `live_server`, which empties the tables after each test: the ledger refuses that."""
    live = LiveServer("127.0.0.1")
    yield live
    live.stop()


@pytest.fixture
def new_context(browser):
    """Gives `new_context(site)`, a browser with no cookies, for the server at that address.

    The test fails if a script throws, an asset is missing, or a request is meant for another host.
    """
    contexts, faults = [], []

    def stop(route):
        faults.append(f"A request to {route.request.url}")
        route.abort()

    def check(response):
        if response.status >= 500 or (response.status == 404 and settings.STATIC_URL in response.url):
            faults.append(f"{response.status} from {response.url}")

    def open_context(site, **options):
        context = browser.new_context(**{"base_url": site, "viewport": DESKTOP} | options)
        contexts.append(context)
        context.route(lambda url: not url.startswith(f"{site}/"), stop)
        context.on("response", check)
        context.on("weberror", lambda thrown: faults.append(str(thrown.error)))
        return context

    yield open_context
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def visit(new_context, server, world):
    """Gives `visit(path, email)`, a page signed in as that member, or as nobody. A relative path is in the base."""

    def open_page(path="", email=world.editor_email, **options):
        context = new_context(server.url, base_url=f"{server.url}/review/{world.slug}/", **options)
        if email:
            session = world.browser(email).cookies[settings.SESSION_COOKIE_NAME]
            context.add_cookies([{"name": session.key, "value": session.value, "url": server.url}])
        page = context.new_page()
        page.goto(path or "./")
        return page

    return open_page


@pytest.fixture(scope="package")
def axe():
    """Gives `axe(page)`: its serious and critical violations as it stands."""
    checker = Axe()

    def violations(page):
        return [
            f"{violation['id']}: {node['html'][:200]}"
            for violation in checker.run(page, options={"resultTypes": ["violations"]}).response["violations"]
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]

    return violations
