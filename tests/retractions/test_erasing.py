from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from governance.attention import digest
from ledger.chain import find_damage
from ledger.models import Chain
from tests.attention.conftest import later, order


def everything_stored():
    """Every file of the home on SQLite, and every row on PostgreSQL."""
    if connection.vendor == "sqlite":
        return b"".join(path.read_bytes() for path in Path(settings.HOME).rglob("*") if path.is_file()).lower()
    with connection.cursor() as cursor:
        tables = []
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT t::text FROM "{table}" t')
            tables.append(str(cursor.fetchall()))
    return "".join(tables).encode().lower()


def erase(world, claim):
    return world.api(person=world.admin_email).ok("POST", f"/observations/{claim['observation']}/erase")["entry"]


def test_erased_words_are_in_no_row_or_file_and_the_ledger_verifies(world):
    word = f"zq{world.slug[::-1]}"
    digest.send_digests()
    text = f"Code {word}a: it ships to {word}b. " + "Filler. " * 900
    claim = world.say("mail", "city", f"{word}b", text=text, quote=f"{word}c", author=f"{word}d@example.com")
    world.batch([world.observation("mail", "city", "Graz", subject=order(number)) for number in range(50)])
    with later(days=3):
        digest.send_digests()
    world.answer(next(card for card in world.cards() if card["value"] == f"{word}b"), "accept")
    world.say("erp", "status", "open")
    world.work()
    assert word.encode() in everything_stored()
    assert world.editor.refusal("POST", f"/observations/{claim['observation']}/erase")["status"] == 403

    entry = erase(world, claim)
    world.work()
    assert word.encode() not in everything_stored()
    assert (world.values("city"), world.now(claim)["status"]) == ([], "retracted")
    assert world.editor.ok("GET", f"/observations/{claim['observation']}")["erased"]
    assert "Erased an observation from “mail”." in [one["summary"] for one in world.ledger()]
    assert list(find_damage(Chain.objects.get(id=world.id))) == []
    assert (erase(world, claim), world.editor.refusal("POST", f"/ledger/{entry}/undo")["status"]) == (entry, 409)


def test_neither_a_redelivery_nor_an_undo_brings_an_erased_observation_back(world):
    sent = world.observation("erp", "budget", 900, text="It is 900.")
    receipt = world.agent.ok("POST", "/observations", sent)
    retraction = world.editor.ok("POST", "/retractions", {"source": "erp"})["entry"]
    erase(world, {"observation": receipt["id"]})
    world.undo(retraction)
    assert [claim["status"] for claim in world.agent.ok("POST", "/observations", sent)["claims"]] == ["retracted"]
    assert (
        world.agent.refusal("POST", f"/observations/{receipt['id']}/claims", {"claims": sent["claims"]})["status"]
        == 409
    )
    assert world.cards() == []


def test_a_fact_with_other_support_keeps_its_value(world):
    first, *_ = (world.say(source, "city", "Graz") for source in ("mail", "chat", "carrier"))
    erase(world, first)
    assert world.values("city") == ["Graz"]


def test_past_beliefs_lose_the_erased_value_unless_another_source_gave_it_too(world):
    secret = world.say("registry", "code", "October 6, 2026")
    shared, *_ = (world.say(source, "city", city) for source, city in (("mail", "GRAZ"), ("chat", "Graz")))
    then = timezone.now().isoformat()
    world.set_up(predicates=[{"name": "code", "value": "date", "many": False}])
    for claim in (secret, shared):
        erase(world, claim)
    assert sorted(fact["value"] for fact in world.facts(known_at=then)) == ["Graz", "[erased]"]
