"""Real threads, each on its own connection, against whichever database the suite runs on."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

from django.db import connection

from ledger.chain import find_damage
from ledger.models import Chain
from tests.world import Api


def race(calls):
    start = Barrier(len(calls))

    def run(call):
        start.wait()
        try:
            return call().status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return sorted(threads.map(run, calls))


def test_racing_writers_make_one_entity_one_predicate_and_one_chain(world):
    bodies = [world.observation("registry", "brand new", f"value {n}") for n in range(8)]
    assert (
        race([partial(world.agent.send, "POST", "/observations", body) for body in bodies * 2]) == [200] * 8 + [201] * 8
    )
    assert (len(world.agent.all("/entities")), len(world.facts()), len(world.cards())) == (1, 8, 1)
    assert list(find_damage(Chain.objects.get(id=world.id))) == []


def test_a_card_is_answered_once_and_undone_once(world):
    world.say("mail", "city", "Graz")
    answer = partial(world.editor.send, "POST", f"/review/{world.card('claim')['id']}", {"option": "accept"})
    assert race([answer] * 6) == [200] + [409] * 5
    assert (
        race([partial(world.editor.send, "POST", f"/ledger/{world.ledger()[0]['id']}/undo")] * 6) == [200] + [409] * 5
    )
    assert (world.facts(), len(world.cards())) == ([], 1)


def test_a_grant_reaches_every_claim_that_races_it(world):
    bodies = [world.observation("carrier", "city", "Graz", subject={"name": f"PO-{n}"}) for n in range(10)]
    writes = [partial(world.agent.send, "POST", "/observations", body) for body in bodies]
    race([*writes, partial(world.staff.send, "PUT", "", {"sources": [{"key": "carrier", "settles": ["city"]}]})])
    assert len(world.facts()) == 10


def test_a_base_is_created_once(world):
    staff = Api(f"{world.slug}-new", world.staff.token)
    assert race([partial(staff.send, "PUT", "", {"sources": [{"key": "mail"}]})] * 5) == [200] * 5
    assert [entry["action"] for entry in staff.all("/ledger")] == ["configure", "create_base"]


def test_racing_governors_decide_each_pair_once(world):
    names = (f"{name} Freight{form}" for name in ("Norvik", "Quenby", "Orbisk", "Tallow") for form in ("", " Ltd"))
    world.batch([world.observation("registry", "tag", "known", subject={"name": name}) for name in names])
    race([lambda: world.work() or world.agent.send("GET", "/status")] * 4)
    merges = [row["pair"] for row in world.editor.all("/decisions") if row["action"] == "merge"]
    assert (len(merges), len(world.agent.all("/entities"))) == (4, 4)
