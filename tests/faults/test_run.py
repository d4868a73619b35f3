"""A short fault run, on SQLite or, with DATABASE_URL, on a PostgreSQL and a Redis of its own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

KILLS = 8


@pytest.fixture(scope="module")
def run():
    database = "postgresql" if os.environ.get("DATABASE_URL") else "sqlite"
    command = [sys.executable, "-m", "benchmarks.faults", f"--database={database}", f"--kills={KILLS}"]
    return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)


def test_nothing_is_lost_or_doubled(run):
    assert run.returncode == 0, run.stdout + run.stderr
    assert f"{KILLS} kills: stop_mail" in run.stdout


def test_the_disk_was_filled(run):
    if "SKIPPED" in run.stdout:
        pytest.skip("This user may not mount a filesystem to fill.")
    assert "fill_disk" in run.stdout
