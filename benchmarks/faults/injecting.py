"""The faults. Each is aimed, so that it meets work in progress."""

import random
import sqlite3
import time
from collections import Counter
from contextlib import closing

from benchmarks.faults.disk import filled
from benchmarks.faults.site import wait_for

AIM_SECONDS = 60
KILL_SHARES = {"web": 0.45, "worker": 0.35, "beat": 0.2}


class Faults:
    def __init__(self, site, loads, replies, seed):
        self.site, self.loads, self.replies, self.seed = site, loads, replies, seed
        self.kills, self.kills_in_a_write, self.outages = Counter(), Counter(), Counter()
        self.started = time.monotonic()

    def say(self, news):
        print(f"{time.monotonic() - self.started:4.0f} s, {self.kills.total():3} kills: {news}", flush=True)

    def kill_repeatedly(self, kind, times, stopping):
        """A web server or worker dies while it holds a write lock, or just after, before it has told anyone."""
        chance = random.Random(f"{self.seed} {kind}")
        targets = [process for process in self.site.processes if process.name.startswith(kind)]
        for number in range(times):
            if stopping.is_set():
                return
            process = targets[number % len(targets)]
            if kind == "beat":
                # Long enough for some to sweep, or the workers would be killed with nothing in hand.
                time.sleep(chance.uniform(3, 16))
            else:
                # The last one killed must be back, or nothing would get done.
                targets[(number - 1) % len(targets)].await_write(AIM_SECONDS)
                time.sleep(chance.uniform(0, 0.5))
                process.await_write(AIM_SECONDS)
                time.sleep(chance.choice([0, 0, 0.002, 0.01, 0.03]))
                self.kills_in_a_write[kind] += process.is_writing()
            process.kill_and_start()
            self.kills[kind] += 1

    def cause_each_outage(self):
        """The mail server comes last: only a beat that has recovered retries mail."""
        site = self.site
        outages = [self.restart_postgres, self.crash_postgres, self.restart_redis] if site.postgres else []
        outages += [self.flush_broker, *([self.fill_disk] if site.disk.is_mount() else [])]
        random.Random(f"{self.seed} {self.outages.total()}").shuffle(outages)
        for outage in (*outages, self.stop_mail):
            self.say(outage.__name__)
            outage()
            self.outages[outage.__name__] += 1
            self._await_more(lambda: self.replies[201], "No write succeeded after " + outage.__name__)

    def restart_postgres(self):
        self._interrupt_postgres(self.site.postgres.stop)

    def crash_postgres(self):
        self._interrupt_postgres(self.site.postgres.kill)

    def _interrupt_postgres(self, end):
        wait_for(self.site.postgres_writers, AIM_SECONDS, every=0.005)
        end()
        self._await_more(lambda: self.replies[503], "No request was refused while PostgreSQL was down")
        time.sleep(1)
        self.site.postgres.start()

    def restart_redis(self):
        self.site.redis.kill()
        time.sleep(2)
        self.site.redis.start()

    def flush_broker(self):
        for _ in range(20):
            self.site.flush_broker()
            time.sleep(0.05)

    def fill_disk(self):
        """For longer than beat's interval. SQLite's log is cut first, or its spare room would last long."""
        if not self.site.postgres:
            with closing(sqlite3.connect(self.site.home / "ratifact.sqlite3")) as database:
                database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        with filled(self.site.disk) as top_up:
            self._await_more(lambda: top_up() or self.replies[503], "No request was refused on a full disk")
            wait_for(top_up, 5)
        if self.site.postgres:
            # PostgreSQL may shut down when it cannot write its log.
            wait_for(lambda: self.site.postgres.answers() or not self.site.postgres.running, AIM_SECONDS)
            self.site.postgres.start()

    def stop_mail(self):
        self.site.mail.stop()
        self._await_more(lambda: sum(load.trips for load in self.loads), "No mail was queued while none could go")
        time.sleep(3)
        self.site.mail.start()

    def await_writes(self):
        for process in self.site.processes:
            if process.name != "beat" and not process.await_write(AIM_SECONDS):
                self.site.problems.append(f"{process.name} has stopped writing")

    def _await_more(self, count, problem):
        before = count()
        if not wait_for(lambda: count() > before, AIM_SECONDS):
            self.site.problems.append(problem)
