"""The command lines of Ratifact's three kinds of process."""

import os
import sys
from typing import NoReturn

_PYTHON = [sys.executable, "-P", "-m"]
_CELERY = [*_PYTHON, "celery", "--quiet", "--app=config.celery"]


def web(host: str, port: int, workers: int) -> list[str]:
    listening = [f"--host={host}", f"--port={port}", f"--workers={max(workers, 1)}"]
    manner = ["--interface=wsgi", "--no-ws", "--blocking-threads=8", "--log-level=error", "--respawn-failed-workers"]
    return [*_PYTHON, "granian", *listening, *manner, "config.wsgi:application"]


def worker(*, for_model: bool = False) -> list[str]:
    alone = ["--pool=solo", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    return [*_CELERY, "worker", *alone, *(["--queues=model", "--hostname=model@%h"] if for_model else [])]


def beat() -> list[str]:
    return [*_CELERY, "beat", "--scheduler=celery.beat:Scheduler"]


def become(command: list[str]) -> NoReturn:
    """Replaces this process, so that a process manager's signals reach the real one."""
    os.execv(command[0], command)
