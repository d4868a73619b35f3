import pytest
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from graph import derived
from graph.reach import reachable
from tests.outside.conftest import Outside, firm
from tests.world import day


def said(facts):
    return sorted((fact["predicate"], fact["value"]["name"]) for fact in facts)


def test_a_derived_fact_carries_its_proof_and_is_found_by_its_id(world):
    plant = world.link("Plant", "Norvik", text="Plant is part of Norvik.")["subject_id"]
    premise = world.link("Norvik", "Trust", on=3, valid_to="2999-01-01T00:00:00Z")
    [fact] = world.derived(plant)
    assert [(p["subject"]["name"], p["value"]["name"]) for p in fact["proof"]] == [
        ("Plant", "Norvik"),
        ("Norvik", "Trust"),
    ]
    assert (fact["rule"], fact["valid_from"], fact["valid_to"]) == ("transitive", day(3), "2999-01-01T00:00:00Z")
    whole = world.agent.ok("GET", f"/facts/{fact['id']}")
    assert fact.items() <= whole.items() and whole["one_token"]
    assert [piece["quote"] for piece in whole["evidence"]] == ["Plant is part of Norvik.", None]
    assert not any(one["derived"] for one in world.facts())

    assert world.derived(plant, valid_at=day(2)) == []
    before = timezone.now().isoformat()
    world.undo(premise["entry"])
    assert world.derived(plant) == [] and world.derived(plant, known_at=before) == [fact]
    assert world.agent.refusal("GET", f"/facts/{fact['id']}")["status"] == 404
    assert world.agent.ok("GET", f"/facts/{fact['id']}", known_at=before)["id"] == fact["id"]


def test_an_inverse_is_filtered_by_its_name_and_paged(world):
    for name in ("Ash", "Birch", "Cedar"):
        world.link(name, "Norvik")
    world.link("Twig", "Ash")
    norvik = world.link("Norvik", "Trust")["subject_id"]
    parts = world.facts(entity=norvik, predicate="Has Part")
    assert said(parts) == [("has_part", name) for name in ("Ash", "Birch", "Cedar", "Twig")]
    assert said(world.facts(entity=norvik, predicate="part_of")) == [("part_of", "Trust")]
    for limit in (1, 2, 5):
        assert world.agent.all("/facts", entity=norvik, limit=limit) == world.facts(entity=norvik)
    assert world.agent.refusal("GET", "/facts", entity=norvik, cursor="f")["field"] == "cursor"


def test_a_declared_inverse_works_both_ways_and_repeats_no_stored_fact(world):
    world.set_up(
        predicates=[
            {"name": "has_part", "value": "entity", "many": True},
            {"name": "partner", "value": "entity", "many": True, "inverse": "partner"},
        ]
    )
    plant = world.link("Plant", "Norvik")["subject_id"]
    world.link("Norvik", "Plant", "has_part")
    world.link("Trust", "Norvik", "has_part")
    world.link("Quenby", "Plant", "partner")
    assert said(world.derived(plant)) == [("part_of", "Trust"), ("partner", "Quenby")]


def test_a_derivation_passes_through_a_merge_and_is_contested_with_its_premise(world):
    world.set_up(predicates=[{"name": "parent", "value": "entity", "many": False, "transitive": True}])
    plant = world.link("Plant", "Norvik", "parent")["subject_id"]
    alias = world.link("Nordic Vik", "Trust", "parent")["subject_id"]
    entry = world.decide(world.facts(entity=plant)[0]["value"]["id"], alias, "merge")
    [fact] = world.derived(plant)
    assert not fact["contested"]
    world.link("Plant", "Quenby", "parent", "mail", on=2)
    assert world.derived(plant)[0].items() >= {"id": fact["id"], "contested": True}.items()
    world.undo(entry)
    assert world.derived(plant) == [] and world.agent.refusal("GET", f"/facts/{fact['id']}")["status"] == 404


def test_an_id_that_proves_nothing_is_not_found(world):
    for subject, value in (("Ash", "Birch"), ("Birch", "Ash"), ("Cedar", "Elm")):
        world.link(subject, value)
    world.link("Elm", "Iris", "ceo")
    there, back, cedar, ceo = (fact["id"] for fact in world.facts())
    for wrong in (f"f{there}", f"f{there}f{back}", f"f{there}f{cedar}", f"f{cedar}f{ceo}", f"b{ceo}", "b1", "f"):
        assert world.agent.refusal("GET", f"/facts/{wrong}")["status"] == 404
    assert Outside().agent.refusal("GET", f"/facts/b{there}")["status"] == 404


@pytest.mark.parametrize(("bound", "fits"), [("MAX_PREMISES", 4), ("MAX_LINKS", 4)])
def test_a_walk_that_reaches_its_bound_says_so(world, monkeypatch, bound, fits):
    first, *_ = (world.link(f"Unit {n}", f"Unit {n + 1}")["subject_id"] for n in range(4))
    for limit, expected in ((fits, (4, False)), (fits - 1, (3, True))):
        monkeypatch.setattr(derived, bound, limit)
        page = world.agent.ok("GET", "/facts", entity=first)
        assert (len(page["items"]), page["truncated"]) == expected


@settings(max_examples=10)
@given(st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5)).filter(lambda edge: edge[0] != edge[1]), min_size=1))
def test_an_entity_gets_just_what_it_reaches_whatever_the_cycles(database, edges):
    world, edges = Outside(), sorted(edges)
    receipts = world.batch(
        [world.observation("registry", "part_of", firm(f"U{b}"), subject=firm(f"U{a}")) for a, b in edges]
    )
    start, facts = edges[0][0], world.facts(entity=receipts[0]["claims"][0]["subject_id"])
    expected = [
        (name, f"U{node}")
        for name, pairs in (("part_of", edges), ("has_part", [edge[::-1] for edge in edges]))
        for node in reachable(start, {a: [to for one, to in pairs if one == a] for a, _ in pairs}) - {start}
    ]
    assert said(facts) == sorted(expected)
    world.cite(facts)


@pytest.mark.parametrize(
    ("predicate", "status"),
    [
        ({"name": "colour", "transitive": True}, 422),
        ({"name": "home_of", "value": "entity", "inverse": "city"}, 422),
        ({"name": "member_of", "value": "entity", "inverse": "has_part"}, 409),
    ],
)
def test_a_relation_that_cannot_be_followed_is_refused(world, predicate, status):
    assert world.staff.refusal("PUT", "", {"predicates": [predicate]})["status"] == status
