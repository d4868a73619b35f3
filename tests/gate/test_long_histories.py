"""A write reads a bounded part of its slot, whatever shape the history has."""

import pytest

from graph import rows
from graph.models import Claim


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
