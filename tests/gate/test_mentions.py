import pytest

from graph import rows


def entity(world, source, name, tax_id=None, **mention):
    fact = ("tax_id", tax_id) if tax_id else ("tag", "seen")
    return world.say(source, *fact, subject={"name": name, **mention})["subject_id"]


@pytest.mark.parametrize(
    ("first", "second", "joins"),
    [
        ({"name": "Star River (Shanghai)"}, {"name": "star  river（shanghai）"}, True),
        ({"name": "Acme", "type": "company"}, {"name": "Acme", "type": "Organisation"}, True),
        ({"name": "Acme"}, {"name": "Acme", "type": "company"}, True),
        ({"name": "Acme", "key": "1"}, {"name": "Acme", "key": "2"}, True),
        ({"name": "Acme", "tax_id": "N/A"}, {"name": "Acme", "tax_id": "2"}, True),
        ({"name": "Acme"}, {"name": "Acme Corp"}, False),
        ({"name": "Mercury", "type": "product"}, {"name": "Mercury", "type": "company"}, False),
        ({"name": "Georgia", "type": "state"}, {"name": "Georgia", "type": "country"}, False),
        ({"name": "张伟", "type": "person"}, {"name": "张伟", "type": "person"}, False),
        ({"name": "张伟", "type": "employee"}, {"name": "张伟"}, False),
        ({"name": "Acme", "tax_id": "1"}, {"name": "Acme", "tax_id": "2"}, False),
    ],
)
def test_a_mention_from_another_source(world, first, second, joins):
    one, other = entity(world, "mail", **first), entity(world, "chat", **second)
    assert (one == other) is joins
    assert (entity(world, "mail", **first), entity(world, "chat", **second)) == (one, other)


def test_a_key_follows_a_rename(world):
    first = entity(world, "erp", "Acme", key="7")
    assert entity(world, "erp", "Acme Group", key="7") == entity(world, "mail", "acme group") == first
    assert world.agent.ok("GET", f"/entities/{first}")["names"] == ["Acme", "Acme Group"]


def test_one_key_can_name_an_order_and_an_invoice(world):
    assert entity(world, "erp", "1042", key="1042", type="order") != entity(
        world, "erp", "1042", key="1042", type="invoice"
    )


def test_a_bare_name_among_namesakes_gets_one_new_entity(world):
    keyed = {entity(world, "erp", "Acme", key=key) for key in ("1", "2")}
    bare = {entity(world, "erp", "Acme") for _ in range(2)}
    assert (len(keyed), len(bare), keyed & bare) == (2, 1, set())
    assert len(world.agent.all("/entities", name="ACME")) == 3


def test_an_identifier_picks_among_namesakes(world):
    one, other = (entity(world, "registry", "Acme", tax_id=tax_id) for tax_id in ("1", "2"))
    assert (entity(world, "mail", "Acme", tax_id="2"), entity(world, "registry", "Acme", tax_id="1")) == (other, one)
    assert entity(world, "registry", "Acme") not in (one, other)


def test_a_revision_may_correct_an_identifier(world):
    first = world.say("registry", "tax_id", "1", ref="row")
    second = world.say("registry", "tax_id", "2", on=2, revises={"source": "registry", "ref": "row"})
    assert (second["subject_id"], world.values("tax_id")) == (first["subject_id"], ["2"])


def test_a_batch_resolves_as_single_writes_do(world):
    mentions = [{"name": "Acme", "key": "1"}, {"name": "Acme"}, {"name": "Acme", "key": "2"}, {"name": "B", "key": "1"}]
    results = world.batch([world.observation("erp", "tag", "seen", subject=mention) for mention in mentions])
    ids = [result["claims"][0]["subject_id"] for result in results]
    assert [one == ids[0] for one in ids] == [True, True, False, True]


def test_a_write_among_a_crowd_of_namesakes_reads_few_of_them(world, monkeypatch):
    world.batch([world.observation("erp", "tag", "seen", subject={"name": "Acme", "key": n}) for n in range(1000)])
    read, query = [], rows.query
    monkeypatch.setattr(rows, "query", lambda *asked: read.extend(found := query(*asked)) or found)
    keyed, bare, again = (
        entity(world, "erp", "Acme", key="new"),
        entity(world, "erp", "Acme"),
        entity(world, "erp", "Acme"),
    )
    assert (keyed != bare == again, len(read) < 1000) == (True, True)
