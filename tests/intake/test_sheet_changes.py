from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.intake.files import load, triples, upload
from tests.world import World


def sheet(*rows):
    return "\n".join(["Order,city,status", *rows])


def claims(*rows):
    return "\n".join(["subject,predicate,value", *rows])


def observations(world):
    return world.editor.all("/observations", limit=1000)


def uninterpreted(world):
    return [one["ref"] for one in world.editor.all("/observations", interpreted=False)]


def test_a_changed_row_revises_its_changed_cell_and_leaves_the_rest(world):
    upload(world.staff, sheet("PO-1,Graz,open", "PO-2,Linz,open"))
    kept = [fact for fact in world.facts() if fact["value"] != "Graz"]
    result = upload(world.staff, sheet("PO-0,,open", "PO-2,LINZ,open", "PO-1,Wels,open"))
    assert result["file"]["rows"] == {"new": 1, "changed": 1, "unchanged": 1, "refused": 0}
    assert (world.values("city"), all(fact in world.facts() for fact in kept)) == (["Linz", "Wels"], True)
    [old], [new] = ([one for one in observations(world) if one[mark]] for mark in ("replaced", "revises"))
    assert new["revises"] == {"source": "registry", "ref": old["ref"]}


def test_a_decision_outlasts_a_change_to_another_cell_and_to_the_rows_date(world):
    upload(world.editor, "Order,city,status,said_at\nPO-1,Graz,,2025-03-01", "orders.csv")
    world.answer(world.card("claim"), "accept")
    accepted = world.facts()
    upload(world.editor, "Order,city,status,said_at\nPO-1,Graz,open,2025-03-09", "orders (1).csv")
    assert (world.facts(), len(accepted), len(world.cards())) == (accepted, 1, 1)


def test_an_emptied_cell_is_withdrawn_but_a_mistyped_one_or_a_missing_column_is_not(world):
    upload(world.staff, "Order,city,due,status\nPO-1,Graz,2026-10-06,open")
    result = upload(world.staff, "Order,city,due\nPO-1,,2026-13-06")
    assert (result["file"]["values"]["withdrawn"], result["refused"]) == (1, 1)
    assert triples(world) == {("PO-1", "due", "2026-10-06"), ("PO-1", "status", "open")}
    assert uninterpreted(world) == []


def test_a_row_that_is_gone_stays_unless_the_file_is_complete(world):
    upload(world.staff, "Order,city,budget\nPO-1,Graz,5\nPO-2,Linz,6")
    assert upload(world.staff, "Order,city\nPO-1,Graz")["file"]["values"]["absent"] == 1
    upload(world.staff, "Order,city\nPO-1,Graz\n,Linz", complete=True)
    assert world.values("city") == ["Graz", "Linz"]
    upload(world.staff, "Order,city\nPO-1,Graz", complete=True)
    assert (world.values("city"), world.values("budget")) == (["Graz"], [5, 6])


def test_with_one_claim_a_row_a_list_grows_and_a_single_value_is_revised(world):
    upload(world.staff, claims("PO-1,tag,urgent", "PO-1,tag,fragile", "PO-1,city,Graz"))
    result = upload(world.staff, claims("PO-1,city,Linz", "PO-1,tag,heavy", "PO-1,tag,urgent"))
    assert [sample["change"] for sample in result["samples"]] == ["revision", "new"]
    assert (world.values("tag"), world.values("city")) == (["fragile", "heavy", "urgent"], ["Linz"])


def test_dated_claims_make_a_history(world):
    for row in "PO-1,city,Graz,2025-03-01", "PO-1,city,Linz,2025-03-05":
        upload(world.staff, f"subject,predicate,value,said_at\n{row}")
    assert (world.values("city"), any(one["replaced"] for one in observations(world))) == (["Linz"], False)


def test_a_ref_names_a_row_and_cannot_pass_to_another_subject(world):
    def send(*rows):
        return upload(world.staff, "\n".join(["ref,subject,predicate,value", *rows]))

    send("1,PO-1,tag,urgnet")
    send("1,PO-1,tag,urgent")
    assert (send("1,PO-2,tag,heavy")["refused"], send("2,PO-3,tag,a", "2,PO-3,tag,b")["refused"]) == (1, 2)
    assert triples(world) == {("PO-1", "tag", "urgent")}


def test_the_same_file_does_not_bring_back_what_an_agent_revised(world):
    upload(world.staff, content := "ref,subject,predicate,value\nr1,PO-7,city,Graz")
    world.say("registry", "city", "Linz", revises={"source": "registry", "ref": "r1"})
    assert (upload(world.staff, content)["to_record"], world.values("city")) == (0, ["Linz"])


def test_declaring_a_predicate_does_not_make_the_same_file_a_change(world):
    upload(world.staff, content := 'Order,Weight,arrival\nPO-1,"40,000",6 Oct 2026')
    declared = [{"name": "weight", "value": "number"}, {"name": "lands", "value": "date", "aliases": ["arrival"]}]
    world.set_up(predicates=declared)
    world.work()
    assert upload(world.staff, content)["file"]["rows"]["unchanged"] == 1


def test_two_versions_in_one_command_follow_each_other(world, tmp_path):
    for name, city in ("a.csv", "Graz"), ("b.csv", "Linz"):
        (tmp_path / name).write_text(sheet(f"PO-1,{city},"))
    assert load(world, tmp_path / "a.csv", tmp_path / "b.csv", "--source=registry")[1] == ""
    assert world.values("city") == ["Linz"]


def test_a_document_waits_for_extraction_and_its_next_version_revises_it(world, tmp_path):
    for text in "# Plan\nWe ship to Graz.", "# Plan\nWe ship to Linz.", "# Plan\r\nWe ship to Graz.\r\n":
        (tmp_path / "plan.md").write_text(text)
        assert "1 recorded" in load(world, tmp_path / "plan.md")[0]
    [live] = [one for one in observations(world) if not one["replaced"]]
    assert live["text"] == "# Plan\nWe ship to Graz."
    assert live["ref"] in uninterpreted(world)
    claim = {"subject": {"name": "PO-1"}, "predicate": "city", "value": "Graz"}
    world.api(agent="reader", sources=["plan"], reads_pending=True).ok(
        "POST", f"/observations/{live['id']}/claims", {"claims": [claim]}
    )
    assert "0 recorded, 1 already loaded" in load(world, tmp_path / "plan.md")[0]


cells = st.tuples(st.sampled_from(["", "Graz", "Linz"]), st.sampled_from(["", "open", "shut"]))
versions = st.lists(
    st.dictionaries(st.sampled_from(["PO-1", "PO-2", "PO-3"]), cells, min_size=1), min_size=2, max_size=7
)


@settings(max_examples=12, phases=[Phase.generate])
@given(versions, st.booleans())
def test_after_any_versions_the_facts_are_the_last_word_on_each_row(database, versions, complete):
    world, expected = World(), {}
    for rows in versions:
        content = sheet(*(",".join((name, *values)) for name, values in rows.items()))
        upload(world.staff, content, complete=complete)
        expected = rows if complete else expected | rows
        assert triples(world) == {
            (name, predicate, value)
            for name, values in expected.items()
            for predicate, value in zip(("city", "status"), values, strict=True)
            if value
        }
        assert upload(world.staff, content, complete=complete)["to_record"] == 0
