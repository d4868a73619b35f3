"""Ratifact on every machine, each with a home of its own, around one PostgreSQL, one Redis and a scripted model."""

import json
import os
import secrets
import signal
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection
from itertools import cycle
from pathlib import Path

import psycopg
import redis

from benchmarks.machines.network import ADDRESSES, BEATS, DESK, HUB_ADDRESS, MODEL_WORKERS, WEBS, WORKERS, on
from tests.installation import COMMAND
from tests.scripted import scripted_endpoint
from tests.servers import Postgres, Redis

PORT = 8000
ROLES = {
    **{name: ["web", "--host", ADDRESSES[name], "--port", str(PORT), "--workers", "1"] for name in WEBS},
    **{name: ["worker"] for name in WORKERS},
    **{name: ["worker", "--model"] for name in MODEL_WORKERS},
    **{name: ["beat"] for name in BEATS},
}


def wait_until(is_done, what, seconds=900, pause=0.1):
    deadline = time.monotonic() + seconds
    while not is_done():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} seconds until {what}.")
        time.sleep(pause)


class Refused(Exception):
    def __init__(self, response, content):
        super().__init__(response.status, content[:300])
        self.status, self.retry_after = response.status, response.getheader("Retry-After")


class Cluster:
    def __init__(self, network, folder, postgres, broker, model):
        self.network, self.folder, self.model, self.processes = network, folder, model, {}
        self.database, self.broker = psycopg.connect(postgres.url, autocommit=True), redis.Redis.from_url(broker.url)
        self._webs, self.monitor = cycle(ADDRESSES[name] for name in WEBS), secrets.token_hex()
        self._environment = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        self._environment |= model.environment() | {
            "DATABASE_URL": postgres.url,
            "REDIS_URL": broker.url,
            "EMAIL_URL": f"smtp://{HUB_ADDRESS}:25",
            "RATIFACT_URL": "https://ratifact.example",
            "RATIFACT_SECRET_KEY": secrets.token_urlsafe(50),
            "RATIFACT_MONITOR_TOKEN": self.monitor,
            "RATIFACT_LOG_INFO": "1",
        }
        self.staff = self.run("token", "--staff", "staff@bench.example").strip()

    def _start(self, machine, words, **output):
        environment = self._environment | {"RATIFACT_HOME": str(self.folder / machine)}
        command = [*on(self.network, machine), COMMAND, *words]
        return subprocess.Popen(command, env=environment, cwd=self.folder, start_new_session=True, text=True, **output)

    def run(self, *words):
        with self._start(DESK, words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            output, errors = process.communicate()
        assert process.returncode == 0, output + errors
        return output

    def start(self, machine):
        with (self.folder / f"{machine}.log").open("a") as log:
            self.processes[machine] = self._start(machine, ROLES[machine], stdout=subprocess.DEVNULL, stderr=log)

    def kill_all(self):
        for process in self.processes.values():
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def log_of(self, machine):
        return [json.loads(line) for line in (self.folder / f"{machine}.log").read_text().splitlines()]

    def call(self, method, path, token, body=None):
        """The web machines take turns, as behind a load balancer."""
        headers = {"Authorization": f"Bearer {token}", "Host": "ratifact.example", "Content-Type": "application/json"}
        with closing(HTTPConnection(next(self._webs), PORT, timeout=300)) as web:
            web.request(method, path, body and json.dumps(body), headers)
            response = web.getresponse()
            content = response.read()
        if response.status >= 300 or b'"error":' in content:
            raise Refused(response, content)
        return json.loads(content)

    def all_live(self):
        ended = [machine for machine, process in self.processes.items() if process.poll() is not None]
        assert not ended, (self.folder / f"{ended[0]}.log").read_text()
        with suppress(OSError, Refused):
            return len(self.call("GET", "/health", self.monitor)["processes"]) == len(ROLES)


class Base:
    def __init__(self, cluster, slug, setup):
        self.cluster, self.slug, self.path = cluster, slug, f"/api/v1/bases/{slug}"
        self.set_up(setup)
        grant = {"agent": "bench", "sources": [source["key"] for source in setup["sources"]]}
        self.agent = cluster.call("POST", f"{self.path}/tokens", cluster.staff, grant)["token"]

    def set_up(self, setup):
        self.cluster.call("PUT", self.path, self.cluster.staff, setup)

    def post(self, path, body):
        return self.cluster.call("POST", self.path + path, self.agent, body)

    def write(self, observations):
        return self.post("/observations/batch", {"observations": list(observations)})["results"]

    def settle(self, pause=0.25):
        status = "GET", f"{self.path}/status", self.agent
        wait_until(lambda: not self.cluster.call(*status)["busy"], f"{self.slug} is idle", pause=pause)


@contextmanager
def running(network):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.chmod(0o755)
        postgres = stack.enter_context(Postgres(folder / "postgres", HUB_ADDRESS, max_wal_size="1GB"))
        broker = stack.enter_context(Redis(folder / "redis", HUB_ADDRESS))
        cluster = Cluster(network, folder, postgres, broker, stack.enter_context(scripted_endpoint(HUB_ADDRESS)))
        stack.callback(cluster.kill_all)
        # Taken beforehand, so that every later call belongs to one base's budget.
        cluster.run("exam")
        for machine in ROLES:
            cluster.start(machine)
        wait_until(cluster.all_live, "every process has a pulse", pause=1)
        yield cluster
