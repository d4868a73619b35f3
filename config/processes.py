"""The command lines of Ratifact's three kinds of process."""

import sys
from pathlib import Path

WEB_THREADS = 16
LOG_CONFIG = Path(__file__).with_name("logging.json")
_PYTHON = [sys.executable, "-P", "-m"]
_CELERY = [*_PYTHON, "celery", "--quiet", "--app=config.celery"]


def web(host: str, port: int, workers: int) -> list[str]:
    listening = [f"--host={host}", f"--port={port}", f"--workers={workers}", f"--blocking-threads={WEB_THREADS}"]
    manner = [
        "--interface=wsgi",
        "--no-ws",
        "--log-level=error",
        "--respawn-failed-workers",
        "--workers-kill-timeout=30",
    ]
    return [*_PYTHON, "granian", *listening, *manner, f"--log-config={LOG_CONFIG}", "config.wsgi:application"]


def worker(*, for_model: bool = False) -> list[str]:
    alone = ["--pool=solo", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    return [*_CELERY, "worker", *alone, *(["--queues=model", "--hostname=model@%h"] if for_model else [])]


def beat() -> list[str]:
    return [*_CELERY, "beat", "--scheduler=celery.beat:Scheduler"]
