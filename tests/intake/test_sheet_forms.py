"""The source `registry` settles everything, so what registry.csv says becomes facts."""

import csv
import json
import re
from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.intake.files import load, refusal, triples, upload, workbook
from tests.world import World

CLEAN = "Order,due,budget,city\nPO-1,2026-10-06,1234.5,Zürich\nPO-2,2026-11-23,40000,Graz\n"
TYPED = [
    ["Order", "due", "budget", "city"],
    ["PO-1", date(2026, 10, 6), 1234.5, "Zürich"],
    ["PO-2", date(2026, 11, 23), 40000, "Graz"],
]
FACTS = {
    *(("PO-1", "due", "2026-10-06"), ("PO-1", "budget", 1234.5), ("PO-1", "city", "Zürich")),
    *(("PO-2", "due", "2026-11-23"), ("PO-2", "budget", 40000), ("PO-2", "city", "Graz")),
}
GERMAN = "Order;due;budget;city\nPO-1;06.10.2026;1.234,50;Zürich\nPO-2;23.11.2026;40.000;Graz\n"
FLAT = "Value,Subject,Predicate\n" + "".join(
    f"{value},{subject},{name}\n" for subject, name, value in sorted(FACTS, key=str)
)


def with_sheet_xml(change):
    saved = BytesIO()
    with ZipFile(BytesIO(workbook(TYPED))) as old, ZipFile(saved, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith("sheet1.xml") else old.read(name))
    return saved.getvalue()


def titled(sheet):
    sheet.insert_rows(1, 2)
    sheet["A1"] = "Open orders"
    sheet.merge_cells("A1:D1")
    sheet.parent.create_sheet("Notes", 0)["A1"] = "Ask the buyer."


FORMS = {
    "clean": (CLEAN, {}),
    "one claim a row": (FLAT, {}),
    "German": (GERMAN, {"date_order": "dmy"}),
    "Windows": (CLEAN.replace("\n", "\r\n").encode("utf-8-sig"), {}),
    "Unicode text": (CLEAN.replace(",", "\t").encode("utf-16"), {"name": "registry.txt"}),
    "named encoding": (CLEAN.encode("cp1252"), {"encoding": "cp1252"}),
    "sep line": ("sep=:\n" + CLEAN.replace(",", ":"), {}),
    "title and gaps": ("Orders, by due\n\n" + "".join(f",{line},\n,,\n" for line in CLEAN.splitlines()), {}),
    "other spellings": (CLEAN.replace("due,budget", "DUE, Budget").replace("2026-10-06", '"Oct 6, 2026"'), {}),
    "row numbers": ("".join(f"{n or ''},{line}\n" for n, line in enumerate(CLEAN.splitlines())), {}),
    "subject last": ("".join(",".join(line.split(",")[::-1]) + "\n" for line in CLEAN.splitlines()), {}),
    "joined files": (CLEAN + CLEAN.upper().splitlines()[0] + "\n" + CLEAN, {}),
    **{
        f"counted under {name}": (CLEAN.replace("Order", f"{name},Order").replace("PO-", f"{count},PO-"), {})
        for name, count in (("Lfd. Nr.", "701"), ("#", "1."), ("Item", "10"))
    },
    "workbook": (workbook(TYPED), {"name": "registry.xlsx"}),
    "workbook with a title and notes": (workbook(TYPED, titled), {"name": "Registry (2).XLSX"}),
    "huge declared range": (with_sheet_xml(lambda xml: xml.replace(b"A1:D3", b"A1:XFD1048576")), {"format": "xlsx"}),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_facts_and_is_no_change_from_the_clean_file(world, form):
    content, options = FORMS[form]
    assert upload(world.staff, content, **options)["refusals"] == []
    assert triples(world) == FACTS
    assert upload(world.staff, CLEAN)["loaded"]["recorded"] == 0


def two_tables(sheet):
    sheet.parent.copy_worksheet(sheet).title = "Closed"


def xlsx(change):
    return with_sheet_xml(lambda xml: re.sub(*change, xml, count=1)), {"format": "xlsx"}


REFUSED_FILES = {
    "--encoding": (CLEAN.encode("cp1252"), {}),
    "not an encoding": (CLEAN, {"encoding": "zip"}),
    "is empty": ("\n\n", {}),
    "one column": ("Order\nPO-1\n", {}),
    "not a header": ("PO-1,2026-10-06\nPO-2,2026-10-07\n", {}),
    "it holds “PO-1”": ("PO-1,Graz,open\nPO-2,Linz,open\n", {}),
    "Row 5 looks like a second table": (CLEAN + "\nSupplier,since,rating,country\nAcme,2020-01-01,4,Austria\n", {}),
    "“供应商” repeats, and “批号”": ("供应商,批号,budget\n华为,CG-1,5\n华为,CG-2,6\n总 计,,11\n", {}),
    "needs the column “predicate”": ("Entity,Attribute,Value\nPO-1,city,Graz\n", {}),
    "Two columns": ("Order,city,City\nPO-1,Graz,Linz\n", {}),
    "“infered” is no column": ("subject,predicate,value,infered\nPO-1,city,Graz,true\n", {}),
    "--subject": ("due,budget\n2026-10-06,5\n", {}),
    "No column is headed": (CLEAN, {"subject": "PO"}),
    "No column is headed “Graz”": (CLEAN, {"subject": "Graz"}),
    "Line 4 has a stray or unclosed": (CLEAN + 'PO-3,,,"Linz\nPO-4,,,Wels\n', {}),
    "at most 1 MB": (CLEAN + "x" * 2**21, {}),
    "1000 columns": (CLEAN + "x," * 2000, {}),
    "50,000 values": (CLEAN + "PO-3,2026-10-06,1,Graz\n" * 17_000, {}),
    "format cannot be read": (CLEAN, {"name": "orders.xls"}),
    "may be damaged": (CLEAN, {"format": "xlsx"}),
    "“Sheet”, “Closed”": (workbook(TYPED, two_tables), {"format": "xlsx"}),
    "unpacks to at most": xlsx((b"<row ", b" " * 2**24 + b"<row ")),
    "nested": xlsx((b"<row ", b"<a>" * 100 + b"</a>" * 100 + b"<row ")),
    "spans at most": xlsx((b'<row r="3"', b'<row r="2000000000"')),
    "document type": xlsx((b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet')),
    "It may be damaged": xlsx((b'<row r="3".*', b"")),
}


@pytest.mark.parametrize("cause", REFUSED_FILES)
def test_a_file_that_cannot_be_read_names_the_cause_and_loads_nothing(world, cause):
    content, options = REFUSED_FILES[cause]
    before = world.ledger()
    assert cause in refusal(world.staff, content, **options)["message"]
    assert world.ledger() == before


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("PO-3;06/10/2026;;", "ambiguous"),
        ("PO-3;;1,234;", "--decimal"),
        ("PO-3;;1.234;", "--decimal"),
        ("PO-3;;;#N/A", "error"),
        ("PO-3;;;4,00638E+12", "shortened"),
        ("PO-3;;;Linz;Wels", "more cells"),
        (";;;Linz", "no subject"),
        ("PO-3;;;#BEZUG!", "error"),
        *((f"{total};;7;", "totals") for total in ("Total (2 orders)", "Summe:", "合 计", "Acme Ergebnis")),
    ],
)
def test_a_doubtful_cell_is_refused_by_line_and_costs_no_other_row(world, row, cause):
    [refused] = upload(world.staff, f"Order;due;budget;city\nPO-1;;7;\n{row}\n")["refusals"]
    assert ("line 3" in refused["place"], cause in refused["message"]) == (True, True)
    assert triples(world) == {("PO-1", "budget", 7)}


@pytest.mark.parametrize(
    ("content", "facts"),
    [
        ("序号,订单,city\n1,CG-1,Graz\n制表：张伟,,\n", {("CG-1", "city", "Graz")}),
        ("No.,city\n1042,Graz\n", {("1042", "city", "Graz")}),
        ("Bestellnr.;Werk\n4500012345;Graz\n", {("4500012345", "Werk", "Graz")}),
        ("Name,city\nTotal Energies,Paris\n", {("Total Energies", "city", "Paris")}),
        (
            "Report,Open orders\nAs of,2026-10-01\nOrder,Supplier,Plant\nPO-1,Acme,Graz\n",
            {("PO-1", "Supplier", "Acme"), ("PO-1", "Plant", "Graz")},
        ),
        (
            "Order;Preis;Version\nPO-1;40.000;1.234\nPO-2;2,5;\n",
            {("PO-1", "Preis", "40000"), ("PO-1", "Version", "1.234"), ("PO-2", "Preis", "2.5")},
        ),
    ],
)
def test_a_sheet_with_few_known_headings_needs_no_flags(world, content, facts):
    upload(world.staff, content)
    assert triples(world) == facts


def test_an_undeclared_column_takes_its_sources_date_order_or_refuses_an_ambiguous_date(world):
    content = "Order;Termin\nPO-1;06.10.2026\n"
    assert "ambiguous" in upload(world.staff, content)["refusals"][0]["message"]
    world.set_up(sources=[{"key": "registry", "date_order": "DMY"}])
    upload(world.staff, content)
    assert triples(world) == {("PO-1", "Termin", "2026-10-06")}


def test_flat_claims_give_the_same_in_csv_as_in_json_lines(world, tmp_path):
    said = [("Total", "city", "Paris"), ("PO-1", "arrival", "6 Oct 2026"), ("PO-2", "arrival", "06/10/2026")]
    said += [("0321194985", "authors", 'Li, "Wei"; Berg'), ("PO-1", "sizes", "1,5"), ("PO-1", "budget", "40,000")]
    fields = "source", "ref", "subject", "predicate", "value"
    rows = [dict(zip(fields, ("registry", str(ref), *claim), strict=True)) for ref, claim in enumerate(said)]
    (tmp_path / "claims.jsonl").write_text("\n".join(map(json.dumps, rows)))
    with (tmp_path / "claims.csv").open("w", newline="") as file:
        csv.writer(file).writerows([fields, *(row.values() for row in rows)])
    other = World()
    assert load(world, tmp_path / "claims.jsonl")[1] == load(other, tmp_path / "claims.csv")[1] == ""
    assert triples(world) == triples(other) and len(triples(world)) == len(said)


@pytest.mark.parametrize(("mark", "values"), [(",", [1.234, 1234]), (".", [1234, 1.234])])
def test_the_named_decimal_mark_decides(world, mark, values):
    upload(world.staff, "Order;budget\nPO-1;1,234\nPO-2;1.234\n", decimal=mark)
    assert [value for *_, value in sorted(triples(world))] == values


def test_a_workbooks_cells_are_read_as_their_author_saw_them(world):
    def dress(sheet):
        sheet["B2"].number_format, sheet["C2"].number_format = "00000", "0%"
        sheet.merge_cells("E2:E3")
        sheet.merge_cells("D4:E4")

    rows = [
        ["Order", "zip", "share", "budget", "city"],
        ["PO-1", 1234, 0.15, 1.234, "Graz"],
        ["PO-2", 4006381333931123456, "=1+1", 0.1 + 0.2],
        ["PO-3", None, None, 5],
    ]
    refused = upload(world.staff, workbook(rows, dress), "registry.xlsx")["refusals"]
    assert triples(world) == {
        *(("PO-1", "zip", "01234"), ("PO-1", "share", "15%"), ("PO-1", "budget", 1.234), ("PO-1", "city", "Graz")),
        *(("PO-2", "budget", 0.3), ("PO-2", "city", "Graz"), ("PO-3", "budget", 5)),
    }
    causes = ["15 digits", "no saved result", "merged"]
    assert all(cause in one["message"] for cause, one in zip(causes, refused, strict=True))


def test_a_formula_gives_its_saved_result(world):
    content = with_sheet_xml(lambda xml: xml.replace(b"<v>40000</v>", b"<f>200*200</f><v>40000</v>"))
    upload(world.staff, content, "registry.xlsx")
    assert triples(world) == FACTS


def test_an_identifier_takes_its_whole_row_to_the_right_namesake(world):
    world.say("registry", "tax_id", "AT-1", subject={"name": "Acme"})
    upload(world.staff, "name,city,tax_id\nAcme,Linz,AT-2\n")
    subjects = {fact["value"]: fact["subject"]["id"] for fact in world.facts()}
    assert subjects["Linz"] == subjects["AT-2"] != subjects["AT-1"]


def test_namesakes_in_one_file_need_a_key(world):
    content = "id,name,city\n1,Li Wei,Graz\n2,Li Wei,Linz\n"
    assert ["--key" in refused["message"] for refused in upload(world.staff, content)["refusals"]] == [True, True]
    upload(world.staff, content, key="id")
    assert len({fact["subject"]["id"] for fact in world.facts(predicate="city")}) == 2


def test_the_command_takes_flags_and_a_refused_file_costs_no_other(world, tmp_path):
    (tmp_path / "old.ods").write_text("x")
    (tmp_path / "export.csv").write_text(GERMAN, encoding="cp1252")
    flags = ["--source=registry", "--type=order", "--date-order=DMY", "--encoding=cp1252"]
    out, errors = load(world, tmp_path / "old.ods", tmp_path / "export.csv", *flags)
    assert ("Separator: semicolon" in out, "old.ods: This format cannot be read" in errors) == (True, True)
    assert (triples(world), [one["type"] for one in world.editor.all("/entities", name="PO-1")]) == (FACTS, ["order"])
