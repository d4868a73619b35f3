import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from governance.change import GOVERNOR, locked
from governance.intake.importing import import_rows
from governance.intake.jsonl import read_rows
from governance.search_index import forget, index_next
from graph import rows
from graph.access import Caller
from graph.models import Base, Claim, Observation, Posting
from graph.search import documents, finding, index
from graph.setup import current_setup
from tests.search.asking import jot, names, register


def catch_up(world):
    while index_next(world.id):
        pass


def postings(world):
    return set(Posting.objects.of(world.id).values_list("id", "count", "holders"))


def erase(world, observation_id):
    with locked(world.id, GOVERNOR) as change:
        forget(change, Observation.objects.get(id=observation_id))
        Observation.objects.filter(id=observation_id).update(text="")
        Claim.objects.filter(observation=observation_id).update(value="")


def test_forgetting_leaves_the_index_as_if_the_words_were_never_written(world):
    world.say("erp", "status", "open", text="The order is open.")
    world.work()
    before = postings(world)
    said = world.say("mail", "city", "Quixotica", text="The order ships from Quixotica. " * 40)
    world.work()
    assert postings(world) != before and "quixot" not in str(postings(world)).lower()
    erase(world, said["observation"])
    assert postings(world) == before


def test_forgetting_what_is_not_indexed_yet_spares_the_rest(world):
    jot(world, "The ferry is late.")
    world.work()
    before = postings(world)
    erase(world, jot(world, "The ferry is late.", ref="again"))
    world.work()
    assert postings(world) == before


def test_an_observation_with_no_claims_wakes_the_worker(world):
    observation = jot(world, "The ferry is late.")
    world.work()
    assert Base.objects.get(pk=world.id).searchable_to == int(observation)


def test_a_search_says_when_more_waits_than_it_can_read(world, monkeypatch):
    monkeypatch.setattr(documents, "RECORDS_PER_STRETCH", 3)
    register(world, "Norvik Logistics", *(f"Depot {number}" for number in range(9)), "Blue Ferry")
    found = {q: world.agent.ok("GET", "/search", q=q) for q in ("norvik", "Norvik Logistics", "ferry")}
    assert [names(one) for one in found.values()] == [[], ["Norvik Logistics"], ["Blue Ferry"]]
    assert found["norvik"]["indexing"]
    world.work()
    after = world.agent.ok("GET", "/search", q="norvik depot")
    assert (len(after["items"]), after["indexing"]) == (10, False)


def test_an_import_ends_with_its_rows_indexed(world, tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "RECORDS_PER_STRETCH", 3)
    file = tmp_path / "notes.jsonl"
    file.write_text("".join(f'{{"source": "mail", "ref": "{n}", "text": "Ferry {n}"}}\n' for n in range(10)))
    import_rows(Caller(current_setup(world.id), GOVERNOR), "notes", read_rows(file), on_row=lambda *_: None)
    assert len(world.editor.ok("GET", "/search", q="ferry")["passages"]) == 10


def test_an_old_name_of_common_words_is_still_found(world, monkeypatch):
    monkeypatch.setattr(index, "NEWEST_LENGTH", 20)
    monkeypatch.setattr(index, "OLDER_READ", 0)
    register(world, "Harbour", "Old Harbour Steel Works")
    register(world, *(name for number in range(30) for name in (f"Harbour {number}", f"Steel {number}")))
    catch_up(world)
    assert names(world.agent.ok("GET", "/search", q="harbour steel"))[0] == "Old Harbour Steel Works"
    assert names(world.agent.ok("GET", "/search", q="who runs Harbour?"))[0] == "Harbour"


def test_an_old_name_is_found_by_common_words_that_are_not_neighbours_in_it(world):
    register(world, "Old Harbour Steel Works")
    register(world, *(f"{word} {number}" for number in range(450) for word in ("Harbour", "Works")))
    catch_up(world)
    assert names(world.agent.ok("GET", "/search", q="harbour works"))[0] == "Old Harbour Steel Works"
    assert len(world.agent.all("/search", q="harbour", limit=400)) == 451


@pytest.mark.parametrize("flood", ["hidden", "retracted"])
def test_an_old_match_is_found_behind_a_flood_that_the_reader_cannot_find(world, monkeypatch, flood):
    monkeypatch.setattr(finding, "MOST_BLOCKS", 2)
    world.say("chat", "city", "Graz", subject={"name": "Norvik Logistics"}, text="It went by ferry.")
    said = ({"subject": {"name": f"Norvik {number}"}, "text": "It went by ferry."} for number in range(500))
    body = {"observations": [world.observation("mail", "city", "Graz", **one) for one in said]}
    world.api(agent="other", sources=["mail"]).ok("POST", "/observations/batch", body)
    if flood == "retracted":
        world.editor.ok("POST", "/retractions", {"source": "mail", "preview": False})
    catch_up(world)
    reader = world.agent if flood == "hidden" else world.editor
    for query in ("graz", "ferry", "norvik"):
        assert names(reader.ok("GET", "/search", q=query)) == ["Norvik Logistics"]


def test_forgetting_reaches_the_older_holders_too(world, monkeypatch):
    monkeypatch.setattr(index, "NEWEST_LENGTH", 20)
    observations = [jot(world, "The ferry is late.", ref=str(number)) for number in range(20)]
    catch_up(world)
    for observation in observations:
        erase(world, observation)
    assert postings(world) == set()


def test_a_common_word_costs_the_same_in_a_larger_base(world, monkeypatch):
    def cost(first, last):
        said = ({"subject": {"name": f"Depot {n}"}, "text": "The depot is open."} for n in range(first, last))
        world.batch([world.observation("erp", "status", "open", **one) for one in said])
        catch_up(world)
        read, query = [], rows.query
        with monkeypatch.context() as patch, CaptureQueriesContext(connection) as queries:
            patch.setattr(rows, "query", lambda *sql: read.extend(found := query(*sql)) or found)
            assert len(world.agent.ok("GET", "/search", q="open depot")["items"]) == 20
            return len(queries), len(read)

    (queries, rows_read), (later_queries, later_rows_read) = cost(0, 500), cost(500, 1500)
    assert later_queries == queries and later_rows_read <= rows_read
    assert max(len(holders) for _, _, holders in postings(world)) <= index.OLDER_LENGTH
