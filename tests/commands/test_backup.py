"""`backup` and `restore`. On PostgreSQL, the data also goes to SQLite and back."""

import json
import os
import resource
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.db import connections

import graph.migrations
from config.database import snapshot
from graph.models import Observation
from tests.installation import COMMAND, Installation, own_database

MANIFEST = "ratifact-backup.json"
ON_POSTGRESQL = bool(os.environ.get("DATABASE_URL"))
STEPS = Path(__file__).with_name("inside.py").read_text(encoding="utf-8")
LATER_MIGRATION = """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("graph", {latest!r})]
    operations = [
        migrations.RenameField("user", "language", "tongue"),
        migrations.AddField("user", "shouted", models.TextField(default="")),
        migrations.RunSQL("UPDATE graph_user SET shouted = upper(email)"),
    ]
"""


def step(name, **arguments):
    return "shell", "--no-imports", "-c", f"{STEPS}\nprint(json.dumps({name}(**{arguments!r})))"


def ok(installation, *words):
    done = installation.run(*words)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def inside(installation, name, **arguments):
    return json.loads(ok(installation, *step(name, **arguments)))


def refusal(installation, *words):
    done = installation.run(*words)
    [line] = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    return line


def rewritten(original, copy, member, change):
    """A sound archive with other contents."""
    with ZipFile(original) as before, ZipFile(copy, "w") as after:
        for name in before.namelist():
            after.writestr(name, change(before.read(name)) if name == member else before.read(name))
    return copy


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """Backed up while it is written to, and then with an odd row in each table that had none."""
    with own_database() as url:
        home = Installation(tmp_path_factory.mktemp("source"), url)
        files = {name: home.folder / f"{name}.zip" for name in ("lived_in", "full")}
        kept = inside(home, "live_in")
        with home.start(*step("keep_writing", agent=kept["agent"])) as writer:
            try:
                assert writer.stdout.readline() == "writing\n"
                ok(home, "backup", files["lived_in"])
            finally:
                (home.folder / "stop").touch()
            written = int(writer.stdout.read())
        rows = inside(home, "fill_every_table")
        ok(home, "backup", files["full"])
        yield SimpleNamespace(home=home, kept=kept, written=written, rows=rows, **files)


@pytest.mark.skipif(ON_POSTGRESQL, reason="The move below compares the same rows.")
def test_every_row_of_every_table_comes_back(source, installation):
    assert [table for table, rows in source.rows.items() if not rows] == []
    ok(installation, "restore", source.full)
    assert inside(installation, "every_row") == source.rows
    assert source.full.stat().st_mode & 0o777 == 0o600


@pytest.mark.skipif(not ON_POSTGRESQL, reason="It needs both databases.")
def test_a_home_moves_between_sqlite_and_postgresql(source, installation):
    on_sqlite = Installation(installation.folder, "")
    heads = ok(on_sqlite, "restore", source.full).splitlines()[1:]
    ok(on_sqlite, "backup", "moving.zip")
    *moved_heads, advice = ok(installation, "restore", "moving.zip").splitlines()[1:]
    assert inside(installation, "every_row") == source.rows
    assert (moved_heads, "ratifact.sqlite3" in advice) == (heads, True)


def test_a_backup_under_writes_holds_one_moment_from_which_life_goes_on(source, installation):
    head = ok(installation, "restore", source.lived_in).split()[-1]
    ok(source.home, "verify", "--head", head)
    (observations, claims, facts), works = inside(installation, "carry_on", **source.kept)
    assert 0 < observations == claims == facts < source.written
    assert [name for name in works if not works[name]] == []
    ok(installation, "verify", "--head", head)


def test_a_snapshot_neither_sees_nor_holds_up_a_writer(world):
    observations = Observation.objects.of(world.id)
    with ThreadPoolExecutor(max_workers=1) as elsewhere, snapshot():
        before = observations.count()
        elsewhere.submit(world.say, "erp", "status", "open").result(timeout=30)
        assert observations.count() == before
        elsewhere.submit(connections.close_all).result()
    assert observations.count() == before + 1


def test_a_later_release_migrates_what_it_restores(source, installation):
    later = shutil.copytree(graph.migrations.__path__[0], installation.folder / "later_migrations")
    latest = max(path.stem for path in later.glob("0*.py"))
    (later / "9999_later.py").write_text(LATER_MIGRATION.format(latest=latest))
    (installation.folder / "later.py").write_text(
        "from config.settings import *\nMIGRATION_MODULES = {'graph': 'later_migrations'}"
    )
    as_later = "--settings=later", f"--pythonpath={installation.folder}"
    ok(installation, "migrate", "ledger", "--skip-checks")  # Empty tables are no obstacle.
    assert "entries intact" in ok(installation, "restore", source.lived_in, *as_later)
    assert ["", "YOU@DEMO.EXAMPLE"] in inside(installation, "select", sql="SELECT tongue, shouted FROM graph_user")


def test_a_database_with_data_is_refused(source):
    assert "already holds data" in refusal(source.home, "restore", source.lived_in)
    assert inside(source.home, "every_row") == source.rows


def test_an_unused_server_is_an_obstacle_only_while_it_runs(source, installation):
    inside(installation, "leave_traces", seconds_ago=-600)
    assert "Stop the web here:1 first" in refusal(installation, "restore", source.lived_in)
    inside(installation, "leave_traces", seconds_ago=31)
    assert "entries intact" in ok(installation, "restore", source.lived_in)


def test_a_damaged_ledger_changes_nothing_unless_it_is_wanted(source, installation, tmp_path):
    def edit(rows):
        return rows.replace(b"Counted at the dock.", b"Guessed.", 1)

    edited = rewritten(source.lived_in, tmp_path / "edited.zip", "tables/ledger_entry.jsonl", edit)
    assert "was edited" in refusal(installation, "restore", edited)
    assert inside(installation, "table_names") == []
    assert (tmp_path / "home/secret_key").read_text() != (source.home.folder / "home/secret_key").read_text()
    if not ON_POSTGRESQL:  # The option does the same on both, and each restore takes seconds.
        assert "was edited" in ok(installation, "restore", edited, "--despite-damage")


def test_a_row_that_does_not_fit_is_refused(source, installation, tmp_path):
    with ZipFile(source.lived_in) as whole, ZipFile(tmp_path / "odd.zip", "w") as odd:
        manifest = json.loads(whole.read(MANIFEST))
        manifest["migrations"] = [one for one in manifest["migrations"] if one[0] == "ledger"]
        manifest["tables"] = {name: one for name, one in manifest["tables"].items() if name.startswith("ledger_")}
        odd.writestr(MANIFEST, json.dumps(manifest))
        for name in manifest["tables"]:
            odd.writestr(f"tables/{name}.jsonl", '[1, "long", "head", 0]')
    assert "A row of ledger_chain does not fit" in refusal(installation, "restore", "odd.zip")


def flipped(whole):
    middle = whole.index(b"tables/graph_claim.jsonl") + 200
    return whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]


# These run in this process, where a test that has not asked for the database fails if it touches one.
@pytest.mark.parametrize(
    "spoil", [lambda _: b"", lambda _: b"a,b\n", lambda whole: whole[:-30], lambda whole: whole[500:], flipped]
)
def test_a_spoilt_or_foreign_file_is_refused(source, tmp_path, spoil):
    (path := tmp_path / "spoilt.zip").write_bytes(spoil(source.lived_in.read_bytes()))
    with pytest.raises(CommandError, match="not a Ratifact backup, or it is cut short or damaged"):
        call_command("restore", path)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"format": 1', b'"format": 2', "has format 2"),
        (b'"format": 1', b'"kind": 1', "not a Ratifact backup"),
        (b'"graph_user"', b'"../graph_user"', "not a Ratifact backup"),
        (b'"is_staff"', b'"is_staff); SELECT 1; --"', "table graph_user is not as"),
        (b'"0001_initial"', b'"0001\\n\\u001b[2J"', r"newer release.*0001 \\x1b"),
    ],
)
def test_a_manifest_that_does_not_fit_is_refused(source, tmp_path, old, new, cause):
    path = rewritten(source.lived_in, tmp_path / "odd.zip", MANIFEST, lambda written: written.replace(old, new, 1))
    with pytest.raises(CommandError, match=cause):
        call_command("restore", path)


def test_a_backup_replaces_nothing_and_needs_its_folder(tmp_path):
    (taken := tmp_path / "taken.zip").write_text("earlier")
    with pytest.raises(CommandError, match="exists"):
        call_command("backup", taken)
    with pytest.raises(CommandError, match="No such file or directory"):
        call_command("backup", tmp_path / "missing/new.zip")
    assert taken.read_text() == "earlier"


def test_a_mistyped_home_is_not_backed_up(installation):
    assert "database is empty" in refusal(installation, "backup", "new.zip")
    assert [path.name for path in installation.folder.iterdir()] == ["home"]


def test_running_out_of_room_leaves_no_file(source, tmp_path):
    room = source.full.stat().st_size - 2000
    done = subprocess.run(
        [COMMAND, "backup", tmp_path / "new.zip"],
        env=source.home.environment,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
    assert done.stderr.endswith("could not be written: File too large.\n")
