"""Loading a file again after a retraction or an erasure."""

import json

import pytest

from tests.intake.files import load, triples, upload


def sheet(city):
    return f"Order,city,status\nPO-1,{city},open"


def retract(world, **target):
    return world.editor.ok("POST", "/retractions", target)["entry"]


def retract_import(world, result):
    return retract(world, **{"import": result["loaded"]["id"]})


def newest(world):
    return max((one["id"] for one in world.editor.all("/observations")), key=int)


def erase_newest(world):
    world.staff.ok("POST", f"/observations/{newest(world)}/erase", {})


@pytest.mark.parametrize("city", ["Graz", "Linz"])
def test_after_its_import_is_retracted_the_same_or_a_mended_sheet_gives_its_facts(world, city):
    entry = retract_import(world, upload(world.staff, sheet("Graz")))
    assert upload(world.staff, sheet(city), complete=True)["file"]["values"]["withdrawn"] == 0
    assert triples(world) == {("PO-1", "city", city), ("PO-1", "status", "open")}
    assert upload(world.staff, sheet(city))["to_record"] == 0
    world.undo(entry)
    assert world.values("city") == [city]


@pytest.mark.parametrize("city", ["Linz", ""])
def test_a_retracted_change_can_be_loaded_again_and_changed_back(world, city):
    upload(world.staff, sheet("Graz"))
    retract_import(world, upload(world.staff, sheet(city)))
    assert (world.values("city"), upload(world.staff, sheet("Graz"))["to_record"]) == (["Graz"], 0)
    upload(world.staff, sheet(city))
    assert world.values("city") == city.split()
    upload(world.staff, sheet("Graz"))
    assert world.values("city") == ["Graz"]


def test_a_value_that_was_retracted_by_itself_is_refused_and_leaves_the_one_before_it(world):
    upload(world.staff, sheet("Graz"))
    upload(world.staff, sheet("Linz"))
    retract(world, observation=newest(world))
    [refused] = upload(world.staff, sheet("Linz"))["refusals"]
    assert (refused["message"].startswith("city: This was retracted"), world.values("city")) == (True, ["Graz"])
    upload(world.staff, sheet("Wels"))
    assert world.values("city") == ["Wels"]


@pytest.mark.parametrize("predicate", ["city", "ceo"])
def test_an_erased_value_does_not_come_back_but_another_loads(world, predicate):
    def send(value):
        return upload(world.staff, f"Order,{predicate}\nPO-1,{value}")["refusals"]

    send("Secret")
    erase_newest(world)
    assert ("erased" in send("SECRET")[0]["message"], world.facts()) == (True, [])
    assert (send("Other"), len(world.facts())) == ([], 1)
    assert "erased" in send("Secret")[0]["message"]


def test_an_erased_document_does_not_come_back(world):
    upload(world.staff, "The code is 1234.", "plan.md")
    erase_newest(world)
    assert "erased" in upload(world.staff, "The code is 1234.", "plan.md")["refusals"][0]["message"]
    assert len(world.editor.all("/observations")) == 1


def test_json_lines_that_were_retracted_are_counted_as_such(world, tmp_path):
    row = {"source": "registry", "ref": "1", "subject": "PO-1", "predicate": "city", "value": "Graz"}
    (path := tmp_path / "claims.jsonl").write_text(json.dumps(row))
    load(world, path)
    assert "were retracted" not in load(world, path)[0]
    retract(world, source="registry")
    assert "1 of those already loaded were retracted" in load(world, path)[0]
