"""A private PostgreSQL and a private Redis, to start, stop, kill and restart. Each runs inside its `with` block.

Each keeps its files in `folder`, which it makes. Under root, the postgres user must be able to reach that folder.
"""

import os
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path

import psycopg
import redis

from tests.installation import free_port


class Server:
    def __init__(self, folder, host="127.0.0.1", port=None):
        self.folder, self.host, self.port = Path(folder), host, port or free_port()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.log = self.folder.with_suffix(".log")
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def start(self):
        """Returns once the server answers."""
        if not self.running:
            with self.log.open("a") as log:
                self.process = subprocess.Popen(self.command(), stdout=log, stderr=log, **self.account())
        deadline = time.monotonic() + 60
        while not self.answers():
            if not self.running or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"{type(self).__name__} did not start:\n{self.log.read_text()[-2000:]}")
            time.sleep(0.05)

    def stop(self):
        """An orderly shutdown, which cuts off the clients."""
        self._end(signal.SIGINT)

    def kill(self):
        """A crash: nothing more is written."""
        self._end(self.crash_signal)

    def restart(self, crash=False):
        self.kill() if crash else self.stop()
        self.start()

    def account(self):
        return {}

    def _end(self, how):
        if self.running:
            self.process.send_signal(how)
            self.process.wait(60)


class Postgres(Server):
    # PostgreSQL's immediate mode: every backend quits at once, and the next start replays the log.
    crash_signal = signal.SIGQUIT

    def __init__(self, folder, host="127.0.0.1", port=None, **settings):
        """`settings` are those of postgresql.conf. Clients in the address's own subnet need no password."""
        super().__init__(folder, host, port)
        self.url = f"postgres://ratifact@{self.host}:{self.port}/postgres"
        self.settings = {"listen_addresses": self.host, "port": self.port, "unix_socket_directories": ""} | settings
        self.programs = max(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: float(path.parent.name))
        if self.account():
            shutil.chown(self.folder, "postgres")
        options = ["-U", "ratifact", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync", "--wal-segsize=1"]
        initdb = [self.programs / "initdb", "-D", self.folder, *options]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **self.account())
        (self.folder / "pg_hba.conf").write_text("host all all samenet trust\n")

    def account(self):
        # PostgreSQL refuses to run as root.
        return {"user": "postgres", "group": "postgres", "extra_groups": [], "cwd": "/"} if os.getuid() == 0 else {}

    def command(self):
        settings = [f"--{name}={value}" for name, value in self.settings.items()]
        return [self.programs / "postgres", "-D", self.folder, *settings]

    def answers(self):
        try:
            psycopg.connect(self.url, connect_timeout=2).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Server):
    """Saves nothing, so that a restart loses every message."""

    crash_signal = signal.SIGKILL

    @property
    def url(self):
        return f"redis://{self.host}:{self.port}/0"

    def command(self):
        address = ["--bind", self.host, "--port", str(self.port), "--protected-mode", "no"]
        return ["redis-server", *address, "--save", "", "--dir", self.folder]

    def answers(self):
        try:
            socket.create_connection((self.host, self.port), timeout=2).close()
        except OSError:
            return False
        return True

    def flush(self):
        with redis.Redis.from_url(self.url) as client:
            client.flushall()
