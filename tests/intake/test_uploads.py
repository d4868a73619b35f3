import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.intake.files import load, refusal, upload
from tests.review.pages import HTMX

SHEET = "Open orders\nOrder;ETA;colour\nPO-7;6 October 2026;<b>red</b>\nPO-8;soon;\n"


def test_a_preview_tells_what_the_load_then_does_and_changes_nothing(world):
    before = world.ledger(), world.staff.ok("GET")
    preview = upload(world.editor, SHEET, "orders.csv", preview=True)
    assert (world.ledger(), world.staff.ok("GET")) == before
    file = preview["file"]
    assert (file["header_row"], file["separator"], file["sources"], file["undeclared"]) == (
        2,
        ";",
        ["orders"],
        ["colour"],
    )
    assert [(column["predicate"], column["type"]) for column in file["columns"][1:]] == [
        ("due", "date"),
        ("colour", ""),
    ]
    assert [sample["value"] for sample in preview["samples"]] == ["2026-10-06", "<b>red</b>"]
    [refused] = preview["refusals"]
    assert (refused["place"], refused["message"].startswith("ETA: '")) == ("orders.csv, line 4", True)
    loaded = upload(world.editor, SHEET, "orders.csv")
    assert (loaded | {"loaded": None}, loaded["loaded"]["recorded"]) == (preview, 2)


def test_the_ledger_names_who_uploaded(world):
    upload(world.editor, SHEET, "orders.csv")
    [entry] = [entry for entry in world.ledger() if entry["action"] == "record"]
    assert entry["actor"] == {"kind": "person", "name": world.editor_email}
    assert world.browser(world.editor_email).get(f"/review/{world.slug}/ledger/").status_code == 200


@pytest.mark.parametrize("preview", [True, False])
@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("Order,status\nPO-7,open", {"name": "ERP.csv"}),
        ("Order,status\nPO-7,open", {"source": "talk"}),
        ("Order,status,source\nPO-6,open,new\nPO-7,open,carrier", {"source": "sheet"}),
        ("Order,status,author\nPO-7,open,{owner}", {"source": "sheet"}),
        ("The order is open.", {"name": "erp.md"}),
    ],
)
def test_an_editor_borrows_no_authority(world, content, options, preview):
    before = world.ledger()
    assert refusal(world.editor, content.format(owner=world.owner), preview=preview, **options)["status"] == 403
    assert world.ledger() == before


def test_an_editor_cannot_be_two_witnesses(world):
    upload(world.editor, "source,subject,predicate,value\none,PO-7,city,Graz\ntwo,PO-7,city,Graz")
    assert (world.facts(), world.card("claim")["reason"]) == ([], "not_independent")


def test_a_sheet_does_not_confirm_mail_that_its_typist_may_have_read(world, tmp_path):
    world.say("mail", "city", "Graz", audience=[world.editor_email])
    (tmp_path / "purchasing.csv").write_text("Order,city\nPO-7,Graz")
    load(world, tmp_path / "purchasing.csv")
    assert world.facts() == []
    world.say("carrier", "city", "Graz")
    assert world.values("city") == ["Graz"]


def test_a_viewer_cannot_upload_and_an_agent_only_for_its_sources(world):
    for client in world.api(person=world.viewer_email), world.agent:
        assert refusal(client, SHEET, "orders.csv", preview=True)["status"] == 403
    assert upload(world.agent, SHEET, "registry.csv")["loaded"]["claims"] == {"committed": {"settled": 2}}


def test_a_misspelt_option_loads_nothing(world):
    assert (refusal(world.staff, SHEET, dry_run=True)["field"], world.facts()) == ("dry_run", [])


def test_a_preview_costs_the_same_queries_for_more_rows(world):
    def queries(count):
        upload(world.staff, content := "Order,city\n" + "".join(f"{count}-{n},Graz\n" for n in range(count)))
        with CaptureQueriesContext(connection) as captured:
            upload(world.staff, content, preview=True)
        return len(captured)

    assert queries(3) == queries(200)


def test_the_page_previews_and_then_loads(world):
    browser, path = world.browser(world.editor_email), f"/review/{world.slug}/upload/"

    def post(name="orders.csv", **form):
        return browser.post(path, {"file": SimpleUploadedFile(name, SHEET.encode()), **form}, headers=HTMX)

    assert world.browser(world.viewer_email).get(path).status_code == 403
    assert path in browser.get(f"/review/{world.slug}/").text
    assert 'name="encoding" value=""' in browser.get(path).text
    shown = post().text
    assert all(words in shown for words in ("Load 2 changes", "Separator: semicolon", "&lt;b&gt;red", "ETA: "))
    assert (world.cards(), "ask an admin" in post("erp.csv").text) == ([], True)
    assert "0 committed, 2 waiting" in post(action="load").text
    assert "nothing to load" in post().text
