"""A write reads a bounded part of its slot, whatever shape the history has."""

import pytest

from governance import backlog
from graph import rows
from graph.models import Claim, Token


def minute(number):
    return f"2025-01-01T{number // 60:02}:{number % 60:02}:00Z"


LENGTH = 200
# Each gives the nth observation's source, predicate, value and further fields.
SHAPES = {
    "every other write is late": lambda n: ("erp", "status", f"stage {(n ^ 1) // 9}", {"said_at": minute(n ^ 1)}),
    "writes share their time": lambda n: ("erp", "status", f"stage {n // 3}", {"said_at": minute(n // 3)}),
    "each ends as the next begins": lambda n: ("erp", "status", f"stage {n // 3}", {"valid_to": minute(n + 1)}),
    "each outlasts the next": lambda n: ("erp", "status", f"stage {n // 3}", {"valid_to": minute(n + 5)}),
    "values meet on an undeclared predicate": lambda n: ("registry", "mood", f"mood {n % 3}", {}),
    "a third party repeats itself": lambda n: ("mail", "city", "Oslo", {}),
    "an agent repeats its guess": lambda n: ("mail", "city", "Oslo", {"inferred": True}),
    "a copy repeats its original": lambda n: (("mail", "digest")[n % 2], "city", "Oslo", {}),
    "a conflict stays open": lambda n: (("mail", "carrier")[n % 2], "city", f"city {n % 2}", {}),
    "a third party disputes a record": lambda n: (("erp", "mail")[n % 2], "status", f"stage {n % 2}", {}),
}


def observations(world, shape, numbers):
    for number in numbers:
        *what, more = SHAPES[shape](number)
        yield world.observation(*what, **{"said_at": minute(number)} | more)


@pytest.mark.parametrize("shape", SHAPES)
def test_no_write_reads_the_whole_history(world, monkeypatch, shape):
    world.batch(list(observations(world, shape, range(LENGTH))))
    sizes, query = [], rows.query
    monkeypatch.setattr(rows, "query", lambda *asked: sizes.append(len(found := query(*asked))) or found)
    for observation in observations(world, shape, range(LENGTH, LENGTH + 25)):
        world.batch([observation])
    assert max(sizes) < LENGTH / 4


@pytest.mark.parametrize(("option", "status"), [("accept", "committed"), ("reject", "rejected")])
def test_an_answer_reaches_every_repeat_on_its_card(world, option, status):
    world.batch(list(observations(world, "an agent repeats its guess", range(40))))
    world.answer(world.card("claim"), option)
    assert ({claim.status for claim in Claim.objects.of(world.id)}, world.cards()) == ({status}, [])


def test_a_second_origin_is_tied_by_a_repeat_that_was_not_loaded(world):
    said = list(observations(world, "a third party repeats itself", range(40)))
    world.batch(said)
    copy = world.say("carrier", "city", "Oslo", derived_from=[{"source": "mail", "ref": said[20]["ref"]}])
    assert (copy["reason"], world.values("city")) == ("not_independent", [])
    world.say("chat", "city", "Oslo", on=2)
    assert {claim.status for claim in Claim.objects.of(world.id)} == {"committed"}


def test_undoing_a_retraction_before_it_is_routed_keeps_the_past(world, monkeypatch):
    said = [world.observation("erp", "status", f"stage {n}", said_at=minute(n)) for n in range(40)]
    world.batch(said[:5])
    world.api(agent="later", sources=["erp"]).ok("POST", "/observations/batch", {"observations": said[5:]})
    token = Token.objects.get(base=world.id, agent="later")
    with monkeypatch.context() as large_job:
        large_job.setattr(backlog, "SLOTS_PER_TURN", 0)
        world.undo(world.editor.ok("POST", "/retractions", {"token": token.id})["entry"])
    world.work()
    assert [world.values("status", valid_at=minute(n)) for n in (2, 39)] == [["stage 2"], ["stage 39"]]


def test_restoring_the_revision_of_the_only_kept_claim_keeps_the_past(world):
    said = [world.observation("erp", "status", f"stage {n}", said_at=minute(n)) for n in range(40)]
    world.batch(said)
    kept = Claim.objects.of(world.id).get(tier=Claim.Tier.KEPT).observation.ref
    revision = world.say("erp", "status", "mended", revises={"source": "erp", "ref": kept}, said_at=minute(41))
    world.undo(world.editor.ok("POST", "/retractions", {"observation": revision["observation"]})["entry"])
    assert [world.values("status", valid_at=minute(n)) for n in (2, 41)] == [["stage 2"], ["mended"]]
