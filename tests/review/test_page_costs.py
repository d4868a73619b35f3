"""No page or click makes more queries as the queue grows. benchmarks/pages.py times them."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.attention.conftest import order
from tests.review.pages import Pages
from tests.world import World

PATHS = ["", "today/changes/", "waiting/", "waiting/?name=po", "waiting/?predicate=tag", "agent/?action=merge"]
PATHS += ["automatic/", "automatic/rules/", "automatic/my-word/", "ledger/", "ledger/?by=machine"]
SAID = [("mail", "city", "Linz"), ("carrier", "city", "Graz"), ("mail", "tag", "red"), ("erp", "status", "open")]


def counted(action, *arguments):
    with CaptureQueriesContext(connection) as queries:
        result = action(*arguments)
    assert not [query for query in queries if "COUNT(" in query["sql"] and "governance_card" in query["sql"]]
    return len(queries), result


def queries_with(orders):
    world = World()
    world.batch([world.observation(*said, subject=order(number)) for number in range(orders) for said in SAID])
    pages = Pages(world, world.editor_email)
    page = pages.read()
    counts = {path: counted(pages.read, path)[0] for path in PATHS}
    counts["answer"], answered = counted(pages.press, page, "None of these")
    return counts | {"undo": counted(pages.press, answered.text, "Undo")[0]}


def test_the_number_of_queries_does_not_grow(database):
    assert queries_with(60) == queries_with(240)
