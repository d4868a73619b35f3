"""What the reader of a sheet guesses when it is given no options."""

from itertools import permutations

import pytest

from tests.intake.files import load, refusal, triples, upload


def previewed(world, content, **options):
    return upload(world.staff, content, preview=True, **options)


def subject_of(world, content, **options):
    columns = previewed(world, content, **options)["file"]["columns"]
    return next(column["heading"] for column in columns if column["role"] == "subject")


def in_every_order(content):
    rows = [line.split(",") for line in content.splitlines()]
    for order in permutations(range(len(rows[0]))):
        yield "\n".join(",".join(row[index] for index in order) for row in rows)


@pytest.mark.parametrize(
    ("content", "subject"),
    [
        ("Order,Supplier,Plant\nPO-1,Acme,Graz\nPO-2,Tolv,Linz", "Order"),
        ("订单号,供应商,金额\nCG-1,华为,5\nCG-2,华为,6", "订单号"),
        ("Company,Country,Founded\nAcme,Austria,1990\nTolv,Norway,2004", "Company"),
    ],
)
def test_the_order_of_columns_does_not_change_the_subject(world, content, subject):
    assert {subject_of(world, ordered) for ordered in in_every_order(content)} == {subject}


@pytest.mark.parametrize(
    "content",
    [
        "Vessel,Company\nAurora,Acme\nBoreas,Tolv",
        "Country,Capital\nAustria,Vienna\nNorway,Oslo",
        "Company,VAT no\nAcme,ATU123\nTolv,NO456",
        "Pallet,Order\nP-10,PO-1\nP-11,PO-2",
        "Employee,Contract\nAna,permanent\nBo,temporary",
        "Person,Skill\nAna,Python\nAna,SQL\nBo,Go",
    ],
)
def test_a_first_column_of_names_or_ids_holds_the_subjects(world, content):
    assert subject_of(world, content) == content.partition(",")[0]


def test_an_empty_column_of_subjects_is_not_replaced_by_the_next(world):
    assert "--subject" in refusal(world.staff, "Company,Country,Industry\n,Austria,Valves")["message"]


def test_a_tie_is_told_and_the_next_version_keeps_its_subject_in_any_order(world, tmp_path):
    first, second = in_every_order("Vessel,Captain\nAurora,Ana\nBoreas,Bo")
    (path := tmp_path / "registry.csv").write_text(first)
    assert "If “Captain” holds them, name it, with --subject" in load(world, path)[0]
    assert (upload(world.staff, second)["to_record"], len(triples(world))) == (0, 2)


@pytest.mark.parametrize(
    "content", ["Tonnage,Captain,Vessel\n5,Ana,Aurora\n6,Bo,Boreas", "Port,Vessel\nOslo,Aurora\nOslo,Boreas"]
)
def test_a_subject_in_doubt_must_be_named(world, content):
    assert "“Vessel”" in refusal(world.staff, content)["message"]
    assert subject_of(world, content, subject="Vessel") == "Vessel"


@pytest.mark.parametrize(
    ("content", "row"),
    [
        ("Report,Open orders,Vienna\nOrder,Supplier,Plant\nPO-1,Acme,Graz", 2),
        ("Report,Partners\nFor,Purchasing\nCompany,Country\nAcme,Austria\nTolv,Norway", 3),
        ("Fleet,Spring\n\nVessel,Tonnage\nAurora,5\nBoreas,6", 3),
        ("Source,ERP,Author\nOrder,Supplier,Price\nPO-1,Acme,5", 2),
        ("Vessel,Captain\nAurora,Ana\nBoreas,Bo", 1),
        ("Vessel,Tonnage\nAurora,n/a\nBoreas,6", 1),
        ("Who,Relation\nAcme,Supplier\nTolv,Customer", 1),
        ("Company,Captain\n\nAcme,Ana\nTolv,Bo", 1),
    ],
)
def test_a_title_as_wide_as_its_table_is_not_the_header(world, content, row):
    assert previewed(world, content)["file"]["header_row"] == row


def test_a_header_in_doubt_is_chosen_by_its_subject(world):
    content = "Fleet,Spring\nVessel,Tonnage\nAurora,5\nBoreas,6"
    assert "row 1 or row 2" in refusal(world.staff, content)["message"]
    assert [previewed(world, content, subject=name)["file"]["header_row"] for name in ("Fleet", "Vessel")] == [1, 2]


@pytest.mark.parametrize(
    "content",
    [
        "Order,due,budget,city\nPO-3,5,Graz",
        "Order,Weight,Plant\nPO-1,5,Graz\nPO-3,Linz",
        "Order,Supplier,Plant\nPO-1,Acme,Graz\nPO-3,Graz",
        "Order,Supplier,Plant\nPO-1,Acme,Graz\nPO-2,Tolv,\nPO-3,Wels",
        "Order,Supplier,Plant,\nPO-1,Acme,Graz,\nPO-2,Tolv,Linz,\nPO-3,Wels,",
    ],
)
def test_a_row_that_lacks_a_middle_cell_is_refused(world, content):
    result = previewed(world, content)
    assert ["fewer cells" in refused["message"] for refused in result["refusals"]] == [True]
    assert "PO-3" not in [sample["subject"] for sample in result["samples"]]


@pytest.mark.parametrize(
    ("content", "doubtful"),
    [
        ("Order,Weight,Plant\nPO-1,5,Graz\nPO-2,6\nPO-3", 0),
        ("Order,Weight,Plant\nPO-1,5,\nPO-2,6", 0),
        ("Order,Supplier,Remark\nPO-1,Acme\nPO-2,Tolv", 0),
        ("Order,Supplier,Plant\nPO-1,Acme,Graz\nPO-2,Tolv", 1),
        ("Order,From,To\nPO-1,Graz,Linz\nPO-3,Wels,Graz\nPO-2,Linz", 1),
    ],
)
def test_a_row_may_leave_off_its_empty_last_cells(world, tmp_path, content, doubtful):
    (path := tmp_path / "registry.csv").write_text(content)
    out, errors = load(world, path)
    assert (errors, out.count("1 row is short")) == ("", doubtful)
    assert [name for subject, name, _ in triples(world) if subject == "PO-2"] == [content.split(",")[1]]
