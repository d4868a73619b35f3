"""The `ratifact` command in a home of its own. RATIFACT names another installation's command to test instead."""

import os
import socket
import subprocess
import sys
import uuid
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

COMMAND = os.environ.get("RATIFACT") or Path(sys.executable).with_name("ratifact")


@contextmanager
def own_database():
    """The DATABASE_URL of a new database on the same server, or an empty one for SQLite."""
    if not (url := os.environ.get("DATABASE_URL")):
        yield ""
        return
    name = f"scratch_{uuid.uuid4().hex[:8]}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(url)._replace(path=f"/{name}").geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Installation:
    def __init__(self, folder, database_url):
        self.folder = folder
        self.environment = os.environ | {"RATIFACT_HOME": str(folder / "home"), "DATABASE_URL": database_url}

    def start(self, *words):
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen(
            [COMMAND, *words], cwd=self.folder, env=self.environment, start_new_session=True, **output
        )

    def run(self, *words):
        process = self.start(*words)
        stdout, stderr = process.communicate(timeout=120)
        return subprocess.CompletedProcess(words, process.returncode, stdout, stderr)
