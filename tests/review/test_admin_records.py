import re

from graph.models import Claim, Fact, Observation, Predicate
from ledger.models import Entry
from tests.review.admin_pages import READ_ONLY, SCOPED, act, fill, listed, rows_of, url
from tests.review.queries import queries_of

MARKUP = "<img src=x>"


def test_not_even_staff_change_a_record(world):
    browser = fill(world).browser(world.staff_email)
    before = [list(rows_of(model, world).order_by("pk").values()) for model in READ_ONLY]
    for model in READ_ONLY:
        assert browser.post(url(model, "add")).status_code == 403
        for row in rows_of(model, world)[:1]:
            assert browser.post(url(model, "change", row.pk), {"value": "x", "name": "x"}).status_code == 403
            assert browser.post(url(model, "change", row.pk), {"_saveasnew": "1"}).status_code == 403
            assert browser.post(url(model, "delete", row.pk), {"post": "yes"}).status_code == 403
            assert act(browser, "delete_selected", row).context["action_form"] is None
    assert [list(rows_of(model, world).order_by("pk").values()) for model in READ_ONLY] == before


def test_every_page_shows_text_as_text_and_loads_nothing_from_elsewhere(world):
    grants = {"owns": [MARKUP], "handles": [MARKUP]}
    world.set_up(name=MARKUP, sources=[{"key": MARKUP}], predicates=[{"name": MARKUP}])
    world.set_up(members=[{"email": world.admin_email, **grants}])
    world.api(agent=MARKUP, sources=[MARKUP])
    browser = fill(world, MARKUP).browser(world.admin_email)
    for model in SCOPED:
        pages = [url(model), f"{url(model)}?q=img"]
        for row in rows_of(model, world).order_by("-pk")[:1]:
            pages += [url(model, "change", row.pk), url(model, "history", row.pk)]
        for page in pages:
            response = browser.get(page)
            assert response.status_code == 200 and MARKUP not in response.text, page
            assert not re.search(r"""(src=|href=|url\()["']?(https?:)?//""", response.text), page


def test_a_list_takes_the_same_queries_however_long_it_is(world):
    browser = fill(world).browser(world.admin_email)

    def queries(model):
        return queries_of(lambda: listed(browser, model))

    before = {model: len(queries(model)) for model in SCOPED}
    for name in ("one", "two", "three"):
        fill(world, name).set_up(members=[{"email": f"{name}@{world.slug}.example"}], sources=[{"key": name}])
        world.api(agent=name)
    assert {model: len(queries(model)) for model in before} == before
    for model in (Claim, Fact, Observation, Entry):
        assert not [sql for sql in queries(model) if "COUNT(" in sql or "DISTINCT" in sql]


def test_the_ledger_tells_each_entry(world):
    browser = fill(world).browser(world.admin_email)
    sentence = "Accepted “PO-7” as the city of PO-7."
    assert sentence in browser.get(url(Entry)).text
    [entry] = listed(browser, Entry, q="answer", actor_kind__exact="person")
    assert sentence in browser.get(url(Entry, "change", entry.pk)).text


def test_filters_search_and_pages(world):
    browser = fill(world).browser(world.admin_email)
    city = rows_of(Predicate, world).get(name="city")
    [claim] = listed(browser, Claim, predicate=city.pk)
    assert listed(browser, Claim, rule="person") == listed(browser, Claim, observation__id__exact=claim.observation_id)
    assert [fact.value for fact in listed(browser, Fact, q="SHIPPED")] == ["shipped PO-7"]
    world.batch([world.observation("mail", "tag", f"tag {number}") for number in range(60)])
    assert listed(browser, Claim) + listed(browser, Claim, p=2) == list(rows_of(Claim, world).order_by("-id"))
