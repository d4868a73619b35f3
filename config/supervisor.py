"""Runs the web server with its background processes, in one process group, until a signal stops them all."""

import logging
import signal
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException

GRACE_SECONDS = 8
RESTART_SECONDS = 2
logger = logging.getLogger(__name__)


def _is_ready(address: str, port: int) -> bool:
    with suppress(OSError, HTTPException), closing(HTTPConnection(address, port, timeout=2)) as web:
        web.request("GET", "/healthz", headers={"Host": "localhost"})
        return web.getresponse().status == 200
    return False


def supervise(
    web_command: list[str], *, background: dict[str, list[str]], address: str, port: int, on_ready: Callable[[], None]
) -> bool:
    """Starts a background process again if it dies. Gives whether the web server ended without being told to."""
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stopping.set())
    web = subprocess.Popen(web_command)
    running: dict[str, subprocess.Popen[bytes]] = {}
    try:
        while web.poll() is None and not _is_ready(address, port) and not stopping.wait(0.05):
            pass
        if web.poll() is None and not stopping.is_set():
            on_ready()
        while web.poll() is None and not stopping.is_set():
            for name, command in background.items():
                if name in running and running[name].poll() is None:
                    continue
                if name in running:
                    logger.error("The %s ended with status %s, and starts again.", name, running[name].returncode)
                running[name] = subprocess.Popen(command, stdin=subprocess.DEVNULL)
            stopping.wait(RESTART_SECONDS)
        return not stopping.is_set()
    finally:
        _stop([web, *running.values()])


def _stop(processes: list[subprocess.Popen[bytes]]) -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(deadline - time.monotonic(), 0))
        process.kill()
        process.wait()
