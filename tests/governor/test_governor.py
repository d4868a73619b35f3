"""What the governor does by itself."""

from governance.governor import judging
from governance.models import Pair
from tests.world import day


def test_a_legal_form_merges_and_every_id_and_fact_stays(world):
    short = world.register("Norvik Logistics", city="Graz")
    [fact] = world.facts()
    full = world.register("Norvik Logistics Ltd", tag="audited")
    assert world.agent.ok("GET", "/status")["busy"]
    [decision] = world.decisions()
    assert (decision["pair"], decision["action"], decision["status"]) == ([short, full], "merge", "applied")
    assert [step["step"] for step in decision["trace"]] == ["precedent", "rule", "confidence_gate"]
    assert world.agent.all("/entities", name="norvik logistics") == world.agent.all("/entities")
    assert world.agent.ok("GET", f"/entities/{short}")["names"] == ["Norvik Logistics Ltd", "Norvik Logistics"]
    assert world.facts(entity=full, predicate="city") == [
        fact | {"subject": {"id": full, "name": "Norvik Logistics Ltd"}}
    ]
    entry = world.ledger()[0]
    assert (entry["id"], entry["actor"]["kind"], world.agent.ok("GET", "/status")["busy"]) == (
        decision["entry"],
        "machine",
        False,
    )


def test_a_merge_routes_the_slots_whose_values_name_the_cluster(world):
    world.set_up(predicates=[{"name": "supplier", "value": "entity", "many": False}])
    for source, name in (("mail", "Tallow Mills"), ("carrier", "Tallow Mills GmbH")):
        world.say(source, "supplier", {"name": name, "type": "company"})
    assert world.card("conflict")
    [decision] = world.decisions()
    assert ([value["name"] for value in world.values("supplier")], world.cards()) == (["Tallow Mills GmbH"], [])
    world.act(decision, "undo")
    assert (world.facts(), len(world.card("conflict")["options"])) == ([], 3)


def test_a_bare_name_that_fits_two_legal_entities_is_asked_about(world):
    bare, american, german = (world.register(name) for name in ("Quenby", "Quenby Inc.", "Quenby GmbH"))
    assert not any(world.joined(*pair) for pair in ((bare, american), (bare, german), (american, german)))
    assert world.duplicates()


def test_the_rules_hold_between_every_member_of_two_clusters(world):
    bare, american = world.register("Quenby"), world.register("Quenby Inc.")
    assert world.joined(bare, american)
    assert not world.joined(bare, world.register("Quenby GmbH"))


def test_the_impact_gate_names_the_consequence(world):
    left, right = world.two_ceos()
    [decision], [card] = world.decisions(left, right), world.duplicates()
    assert (decision["action"], decision["status"], decision["held_by"]) == ("merge", "proposed", "contradiction")
    assert (card["pair"], card["reason"], card["recommended"]) == ([left, right], "contradiction", "merge")
    assert "two values of ceo" in card["explanation"]


def test_a_card_retires_when_new_facts_answer_it(world):
    left, right = (
        world.register("Acme", tax_id="91-555", city="Graz"),
        world.register("Acme Corp", tax_id="91-555", city="Linz"),
    )
    assert world.duplicates()
    world.say("registry", "city", "Linz", subject={"name": "Acme"}, on=2, valid_from=day(1))
    assert (world.joined(left, right), world.cards()) == (True, [])
    assert [row["status"] for row in world.decisions()] == ["applied", "superseded"]


def test_proposing_an_unchanged_pair_again_costs_no_look(world):
    pair = dict(zip(("left", "right"), world.two_ceos(), strict=True))
    looks = world.decisions()
    assert world.agent.send("POST", "/pairs", pair).status_code == 202
    assert world.decisions() == looks


def test_numbered_things_that_share_ordinary_values_make_no_pairs(world):
    world.batch([world.observation("erp", "status", "open", subject={"name": f"PO-{n}"}) for n in range(300)])
    assert world.decisions() == []


def test_many_of_one_name_make_few_pairs_each(world):
    subjects = ({"name": "Wei Zhang", "type": "person", "key": str(n)} for n in range(300))
    world.batch([world.observation("registry", "tax_id", "110-105-194-912", subject=subject) for subject in subjects])
    world.work()
    assert 0 < Pair.objects.of(world.id).count() <= 300 * 20
    assert len(world.agent.all("/entities", limit=1000)) == 300


def test_a_write_joins_a_cluster_and_stays_where_it_was_written(world):
    short, full = world.twins("Norvik Logistics")
    assert world.register("Norvik Logistics", source="erp", status="active") == short
    world.act(world.decisions()[0], "undo")
    assert (world.values("status", entity=short), world.values("status", entity=full)) == (["active"], [])


def test_a_person_who_decides_while_it_judges_wins(world, monkeypatch):
    pair = world.register("Norvik Logistics"), world.register("Norvik Logistics Ltd")
    judge_for = judging.judge_for
    monkeypatch.setattr(judging, "judge_for", lambda setup: world.decide(*pair, "keep") and judge_for(setup))
    assert (world.joined(*pair), world.decisions()) == (False, [])


def test_the_head_of_the_queue_brings_at_most_eleven_neighbours():
    marks = [frozenset({"a", n}) if n % 2 == 0 else frozenset({n}) for n in range(28)]
    assert list(judging.in_groups(marks))[:3] == [list(range(0, 24, 2)), [1], [3]]


def test_a_record_that_fits_two_of_another_source_equally_is_asked_about(world):
    first, second = (world.register("Tallow Mills GmbH", key=key, tax_id="AT-55-1200") for key in ("1", "2"))
    bare = world.register("Tallow Mills", source="erp", key="9", tax_id="AT-55-1200")
    assert (world.joined(bare, first), world.joined(bare, second)) == (False, False)
    assert {row["trace"][2]["stopped_by"] for row in world.decisions() if bare in row["pair"]} == {"rival"}


def test_a_rival_counts_on_every_look_and_also_by_identifier(world):
    one, other = (world.register("Acme Ltd", tax_id=tax_id) for tax_id in ("91-100", "91-200"))
    bare = world.register("Acme")
    assert len(world.duplicates()) == 2
    world.register("Acme Ltd", tax_id="91-200", tag="audited")
    assert (world.joined(bare, one), world.joined(bare, other)) == (False, False)


def test_a_hold_on_two_namesake_ceos_lifts_when_they_are_merged(world):
    chiefs = [{"name": "张伟", "type": "person", "key": key} for key in ("1", "2")]
    pair = [world.register(n, tax_id="91-555", ceo=ceo) for n, ceo in zip(("Acme", "Acme Corp"), chiefs, strict=True)]
    assert world.decisions(*pair)[0]["held_by"] == "contradiction"
    world.decide(*(fact["value"]["id"] for fact in world.facts(predicate="ceo")), "merge")
    assert (world.joined(*pair), len(world.facts(predicate="ceo")), world.cards()) == (True, 1, [])


def test_a_parent_is_not_merged_with_its_subsidiary(world):
    world.set_up(predicates=[{"name": "subsidiary_of", "value": "entity", "many": False}])
    subsidiary = world.register("Acme GmbH", subsidiary_of={"name": "Acme", "type": "company"})
    assert not world.joined(subsidiary, world.register("Acme"))


def test_a_busy_entitys_identifier_is_still_seen(world):
    world.set_up(predicates=[{"name": "vat_id", "many": False, "identifies": True}])
    world.batch([world.observation("registry", "tag", f"t{n}", subject={"name": "Hub Trading"}) for n in range(250)])
    assert world.decisions(world.register("Hub Trading", vat_id="91-555"), world.register("枢纽贸易", vat_id="91-555"))
