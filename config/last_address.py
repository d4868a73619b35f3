"""Where `ratifact serve` last ran on a home, so that other commands' links lead there without RATIFACT_URL."""

from contextlib import suppress
from pathlib import Path


def note_address(home: Path, url: str) -> None:
    with suppress(OSError):  # A full disk must not keep the server from starting.
        (home / "address").write_text(url, encoding="utf-8")


def last_address(home: Path) -> str:
    path = home / "address"
    return (path.exists() and path.read_text(encoding="utf-8")) or "http://127.0.0.1:8000"
