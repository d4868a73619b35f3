"""Two web servers, two workers and beat, with their database, broker and mail server."""

import os
import signal
import subprocess
import threading
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psycopg
from aiosmtpd.controller import Controller

from benchmarks.faults.disk import small_disk
from tests.installation import COMMAND, Installation, free_port
from tests.servers import Postgres, Redis


def wait_for(condition, seconds, every=0.05):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(every)
    return True


def ends_plainly(output):
    return output.rstrip().rpartition("\n")[2].startswith("CommandError: ")


class MailServer:
    def __init__(self):
        self.port, self.received, self._controller = free_port(), Counter(), None

    async def handle_DATA(self, server, session, envelope):
        self.received.update(envelope.rcpt_tos)
        return "250 OK"

    def start(self):
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=30)
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
        self._controller = None


class Process:
    """One `ratifact` command, under what a process manager would do for it."""

    def __init__(self, site, name, *words):
        self.site, self.name, self.words = site, name, words
        self.log, self._turn = site.folder / f"{name}.log", threading.Lock()
        self._start()

    def _start(self):
        environment = self.site.environment | {"PGAPPNAME": self.name}
        with self.log.open("ab") as log:
            self._logged = log.tell()
            self._child = subprocess.Popen(
                [COMMAND, *self.words], env=environment, stdout=log, stderr=log, start_new_session=True
            )

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self._child.pid, signal.SIGKILL)
        self._child.wait()

    def kill_and_start(self):
        with self._turn:
            self.kill()
            self._start()

    def revive(self):
        """It may refuse to start during an outage, in one line. Any other end is a problem."""
        with self._turn:
            if self._child.poll() is not None:
                if not ends_plainly(said := self.log.read_bytes()[self._logged :].decode()):
                    self.site.problems.append(f"{self.name} ended by itself: {said[-500:]}")
                self.kill()
                self._start()

    def await_write(self, seconds):
        return wait_for(lambda: self._is_at_work() and self.is_writing(), seconds, every=0.005)

    def _is_at_work(self):
        """Whether the command has prepared the database, and become the server."""
        with suppress(OSError):
            return b"\0-m\0" in Path(f"/proc/{self._child.pid}/cmdline").read_bytes()
        return False

    def is_writing(self):
        """Whether it holds a write lock just now."""
        if self.site.postgres:
            return self.name in self.site.postgres_writers()
        held = (line.split() for line in Path("/proc/locks").read_text().splitlines())
        with suppress(OSError):
            turn = f":{(self.site.home / 'ratifact.sqlite3.lock').stat().st_ino}"
            return any(lock[5].endswith(turn) and os.getpgid(int(lock[4])) == self._child.pid for lock in held)
        return False


class Site(Installation):
    def __init__(self, folder, disk, postgres, redis, mail):
        super().__init__(folder, postgres.url if postgres else "")
        self.disk, self.home, self.postgres, self.redis, self.mail = disk, disk / "home", postgres, redis, mail
        self.environment |= {
            "RATIFACT_HOME": str(self.home),
            "REDIS_URL": redis.url if redis else "",
            "EMAIL_URL": f"smtp://127.0.0.1:{mail.port}",
            "RATIFACT_MODEL": "",
        }
        self.ports, self.problems, self.processes, self._watcher = [free_port(), free_port()], [], [], None

    def start_processes(self):
        for number, port in enumerate(self.ports, 1):
            self.processes.append(Process(self, f"web-{number}", "web", f"--port={port}", "--workers=1"))
            self.processes.append(Process(self, f"worker-{number}", "worker"))
        self.processes.append(Process(self, "beat", "beat"))

    def postgres_writers(self):
        with suppress(psycopg.Error):
            if self._watcher is None or self._watcher.closed:
                self._watcher = psycopg.connect(self.postgres.url, autocommit=True)
            writing = "SELECT application_name FROM pg_stat_activity WHERE backend_xid IS NOT NULL"
            return [name for (name,) in self._watcher.execute(writing)]
        return []

    def flush_broker(self):
        if self.redis:
            self.redis.flush()
        for message in self.home.glob("broker/*.msg"):
            message.unlink(missing_ok=True)


@contextmanager
def running_site(folder, *, on_postgres):
    """The data is on the small disk, and the logs are beside it."""
    folder.chmod(0o755)
    with ExitStack() as stack:
        disk, postgres, redis = stack.enter_context(small_disk(folder / "disk")), None, None
        if on_postgres:
            postgres = Postgres(disk / "postgres", max_wal_size="64MB")
            postgres.log = folder / "postgres.log"
            stack.enter_context(postgres)
            redis = stack.enter_context(Redis(folder / "redis"))
        site = Site(folder, disk, postgres, redis, MailServer())
        site.mail.start()
        stack.callback(site.mail.stop)
        stack.callback(lambda: [process.kill() for process in site.processes])
        site.start_processes()
        yield site
