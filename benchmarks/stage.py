"""A scratch installation with a running server. With DATABASE_URL, it makes a database of its own on that server."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import django

from benchmarks.workloads import OWNER, SETUP
from config import processes
from tests.installation import free_port, own_database

ROOT = Path(__file__).resolve().parent.parent


class Stage:
    def __init__(self, home, port, staff):
        self.home, self.port, self.staff = home, port, staff
        self.web = HTTPConnection("127.0.0.1", port, timeout=600)

    def call(self, method, path, token, body=None):
        data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        self.web.request(method, path, data, {"Authorization": f"Bearer {token}", "Content-Type": "application/json"})
        response = self.web.getresponse()
        content = response.read()
        assert response.status < 300 and b'"error"' not in content, (response.status, content[:500])
        return content

    def new_base(self):
        """Gives its name, its address, and an agent's and an editor's token."""
        self.web.close()
        slug = f"b{uuid.uuid4().hex[:8]}"
        path = f"/api/v1/bases/{slug}"
        self.call("PUT", path, self.staff, SETUP)
        grants = {"agent": "bench", "sources": [source["key"] for source in SETUP["sources"]]}, {"person": OWNER}
        return slug, path, *(json.loads(self.call("POST", f"{path}/tokens", self.staff, g))["token"] for g in grants)


@contextmanager
def stage(*, worker=False):
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        os.environ.update(RATIFACT_HOME=str(home), DJANGO_SETTINGS_MODULE="config.settings")
        os.environ["DATABASE_URL"] = stack.enter_context(own_database())
        staff = subprocess.check_output([sys.executable, ROOT / "manage.py", "token", "--staff", "staff@bench.example"])
        django.setup()
        from benchmarks.bare import create_table

        create_table()
        port = free_port()
        *web, _ = processes.web("127.0.0.1", port, workers=1)
        server = stack.enter_context(subprocess.Popen([*web, "benchmarks.wsgi:application"], cwd=ROOT))
        stack.callback(server.terminate)
        if worker:
            celery = stack.enter_context(subprocess.Popen(processes.worker(), cwd=ROOT))
            stack.callback(celery.terminate)
        for _ in range(300):
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        yield Stage(home, port, staff.decode().strip())
