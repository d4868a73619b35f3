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
