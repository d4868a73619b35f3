import json
import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from config.management.commands import load as command
from graph.models import Import


def flat(ref, source="mail", value="Graz", **more):
    return {
        "source": source,
        "ref": ref,
        "subject": "PO-7",
        "subject_type": "order",
        "predicate": "city",
        "value": value,
    } | more


def lines(*rows):
    return "".join((row if isinstance(row, str) else json.dumps(row, ensure_ascii=False)) + "\n" for row in rows)


@pytest.fixture
def load(world, tmp_path):
    def load(content):
        path, out, errors = tmp_path / "rows.jsonl", StringIO(), StringIO()
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        try:
            call_command("load", world.slug, path, stdout=out, stderr=errors)
        except CommandError as failure:
            errors.write(str(failure))
        return out.getvalue(), errors.getvalue()

    return load


def test_the_summary_counts_where_the_claims_end_up(world, load):
    observation = world.observation("erp", "status", "open")
    rows = [flat("1"), flat("2", "a new site"), observation, flat("3", predicate="tag"), flat("4", predicate="tag")]
    out, errors = load(lines(*rows, flat("5", predicate="budget", value=1), flat("6", "chat", 2, predicate="budget")))
    counted = {code: int(count) for count, code in re.findall(r"^ +(\d+)  (\w+)", out, re.MULTILINE)}
    assert (counted, errors) == ({"corroborated": 2, "settled": 1, "not_independent": 2, "contradiction": 2}, "")
    [created] = [source for source in world.staff.ok("GET")["sources"] if source["key"] == "a new site"]
    assert (created["vouches"], created["settles"]) == (False, [])


def test_loading_twice_changes_nothing(world, load):
    content = lines(flat("1"), flat("2", "carrier"))
    load(content)
    before = world.ledger(), world.facts()
    assert "0 recorded, 2 already loaded" in load(content)[0]
    assert (world.ledger(), world.facts(), Import.objects.of(world.id).count()) == (*before, 1)


def test_undated_rows_count_together_across_batches(world, load):
    filler = (flat(f"filler {n}", subject=f"other {n}") for n in range(1000))
    load(lines(flat("1", "registry"), *filler, flat("2", "registry", "Linz", subject="Po-7")))
    assert world.facts() == []


def test_a_bad_row_is_named_by_line_and_costs_no_other(world, load):
    bad = [
        "{",
        "[1]",
        flat("3", "unused", predicate="due", value="06/10/2026"),
        flat("1", subject="PO-8"),
        flat("5", subject=None),
    ]
    content = lines(flat("1", "registry"), *bad[:3], "", bad[3] | {"source": "registry"}, bad[4], "[" * 9000).encode()
    out, errors = load(content + b'{"source": "caf\xe9"}\n' + b"x" * 11 * 2**20 + b"\n" + lines(flat("6")).encode())
    named = dict(re.findall(r"rows.jsonl, line (\d+): (.*)", errors))
    assert sorted(map(int, named)) == [2, 3, 4, 6, 7, 8, 9, 10]
    assert all(
        word in named[line]
        for line, word in {"4": "date_order", "6": "ref", "7": "subject", "9": "UTF-8", "10": "MB"}.items()
    )
    assert ("2 recorded, 0 already loaded, 8 refused" in out, world.values("city")) == (True, ["Graz"])
    assert "unused" not in str(world.staff.ok("GET"))


def test_a_file_as_windows_saves_it_gives_the_same_facts(world, load):
    row = {
        name.replace("_", " ").title(): value
        for name, value in flat(1, "Registry", "格拉茨", said_at="March 1, 2025").items()
    }
    assert load(lines(row, " ", "").replace("\n", "\r\n").encode("utf-8-sig"))[1] == ""
    assert [(fact["value"], fact["valid_from"]) for fact in world.facts()] == [("格拉茨", "2025-03-01T00:00:00Z")]


def test_a_missing_file_stops_the_load_before_it_starts(world, tmp_path):
    (good := tmp_path / "good.jsonl").write_text(lines(flat("1", "registry")))
    with pytest.raises(CommandError, match="missing"):
        call_command("load", world.slug, good, tmp_path / "missing.jsonl")
    assert world.facts() == []


def test_a_dry_run_reports_what_the_load_then_does_and_changes_nothing(installation):
    # A small file's run is rolled back, and a large one's is on a copy.
    for name, source, padding in (("first", "mail", 0), ("second", "carrier", 100_000)):
        (installation.folder / name).write_text(lines(flat("1", source)) + "\n" * padding)
        before = installation.run("verify").stdout
        dry = installation.run("load", "orders", name, "--dry-run")
        assert installation.run("verify").stdout == before
        real = installation.run("load", "orders", name)
        assert (dry.returncode, real.returncode, dry.stderr) == (0, 0, "")
        assert dry.stdout == real.stdout.rpartition("Import ")[0] + "This was a dry run: nothing was changed.\n"
    assert "committed: 1" in real.stdout


def test_a_dry_run_of_a_small_complete_file_keeps_no_writer_waiting(world, tmp_path, monkeypatch):
    def import_rows(*given, real=command.import_rows, **named):
        assert not connection.in_atomic_block
        return real(*given, **named)

    (sheet := tmp_path / "orders.csv").write_text("order,status\nPO-7,open\n")
    monkeypatch.setattr(command, "import_rows", import_rows)
    call_command("load", world.slug, sheet, "--source=erp", "--complete", "--dry-run", stdout=(out := StringIO()))
    assert ("committed: 1" in out.getvalue(), world.facts()) == (True, [])
