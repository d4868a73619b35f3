import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.search.asking import register
from tests.world import World, day


@pytest.fixture
def link(world):
    """Records that each of the others supplies the first, and gives the first one's claim."""
    world.set_up(predicates=[{"name": "supplier", "value": "entity", "many": True}])

    def link(name, *others, source="registry"):
        said = [world.observation(source, "supplier", {"name": other}, subject={"name": name}) for other in others]
        return world.batch(said)[0]["claims"][0]

    return link


def around(world, entity, **query):
    return world.agent.ok("GET", f"/entities/{entity}/neighbours", **query)


def distances(world, entity, **query):
    return {one["name"]: one["distance"] for one in around(world, entity, **query)["entities"]}


def test_it_follows_facts_both_ways_to_the_depth_and_cycles_end(world, link):
    start = link("A", "B")["subject_id"]
    for name, other in ("BA", "CB", "CD", "DE"):
        link(name, other)
    link("A", "Rumour", source="mail")
    register(world, "A")
    assert distances(world, start) == {"A": 0, "B": 1}
    assert distances(world, start, depth=3) == {"A": 0, "B": 1, "C": 2, "D": 3}
    found = around(world, start, depth=3)
    assert (len(found["facts"]), found["truncated"]) == (4, False)
    assert all(fact in world.facts() for fact in found["facts"])


def test_it_passes_through_merged_clusters(world, link):
    start, bridge = link("A", "Norvik")["subject_id"], link("Norvik Logistics", "C")["subject_id"]
    [short] = world.agent.all("/entities", name="Norvik")
    entry = world.editor.ok("POST", "/pairs", {"left": short["id"], "right": bridge, "verdict": "merge"})["entry"]
    assert distances(world, start, depth=2) == {"A": 0, "Norvik Logistics": 1, "C": 2}
    assert distances(world, short["id"]) == {"Norvik Logistics": 0, "A": 1, "C": 1}
    world.undo(entry)
    assert distances(world, start, depth=2) == {"A": 0, "Norvik": 1}


def test_it_reads_as_of_any_time(world):
    order = world.say("registry", "ceo", {"name": "Ada"})["subject_id"]
    [ada], before = world.agent.all("/entities", name="Ada"), timezone.now().isoformat()
    world.say("registry", "ceo", {"name": "Bo"}, on=5)
    assert distances(world, order) == {"PO-7": 0, "Bo": 1}
    assert distances(world, ada["id"]) == {"Ada": 0}
    for then in ({"valid_at": day(2)}, {"known_at": before}):
        assert distances(world, order, **then) == {"PO-7": 0, "Ada": 1}
        assert distances(world, ada["id"], **then) == {"Ada": 0, "PO-7": 1}


@pytest.mark.parametrize(("limit", "truncated"), [(2, True), (3, True), (4, True), (5, False)])
def test_it_says_when_it_reached_its_bound(world, link, limit, truncated):
    start = link("Hub", "A", "B", "C")["subject_id"]
    link("C", "D", "E")
    found = around(world, start, depth=3, limit=limit)
    assert (len(found["facts"]), len(found["entities"]), found["truncated"]) == (limit, limit + 1, truncated)


def test_a_wide_level_costs_no_more_queries_than_a_narrow_one(world, link):
    def queries(name, width):
        start = link(name, *(f"{name} {number}" for number in range(width)))["subject_id"]
        link(f"{name} 0", *(f"{name} far {number}" for number in range(width)))
        with CaptureQueriesContext(connection) as captured:
            assert len(around(world, start, depth=2)["facts"]) == 2 * width
            return len(captured)

    assert queries("Narrow", 2) == queries("Wide", 40)


def test_no_read_scans_a_table(world, link):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL rightly scans tables this small")
    start = link("Norvik", "B", "C")["subject_id"]
    world.say("mail", "city", "Graz", text="Norvik ships from Graz.")
    world.work()
    statements = []
    with connection.execute_wrapper(lambda run, *call: statements.append(call[:2]) or run(*call)):
        around(world, start, depth=3, known_at=timezone.now().isoformat())
        assert len(world.agent.ok("GET", "/search", q="norvik graz city")["items"]) == 2
    with connection.cursor() as cursor:
        steps = {row[3] for sql, values in statements for row in cursor.execute(f"EXPLAIN QUERY PLAN {sql}", values)}
    # The lists of keys, and the bounded stretches of what awaits indexing.
    small = ("SCAN k ", "SCAN n", "SCAN v", "SCAN p")
    assert [step for step in steps if step.startswith("SCAN") and not step.startswith(small)] == []
    assert any("former_fact_by_object" in step for step in steps)


def test_bad_requests_are_named(world, link):
    path = f"/entities/{link('A', 'B')['subject_id']}/neighbours"
    for field, value in {"depth": 4, "limit": 0, "valid_at": "soon"}.items():
        assert world.agent.refusal("GET", path, **{field: value})["field"] == field
    assert World().editor.refusal("GET", path)["status"] == 404
