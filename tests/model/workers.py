"""Real threads and processes, on whichever database the suite runs on."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

from django.db import connection

WORKER = """
import sys, django
django.setup()
from governance import tasks
from governance.endpoint.attempts import standing_of
while standing := standing_of(int(sys.argv[1])):
    tasks.turns.adjudicate(standing) or tasks.extraction.extract(standing)
"""


def in_four_workers(job):
    def run(_):
        with closing(connection):
            return job()

    with ThreadPoolExecutor(4) as threads:
        return list(threads.map(run, range(4)))


def kill_a_worker(world, model, when):
    name, server = connection.settings_dict["NAME"], os.environ.get("DATABASE_URL")
    database = urlsplit(server)._replace(path=f"/{name}").geturl() if server else f"sqlite:///{name}"
    environment = (
        os.environ | model.environment() | {"DATABASE_URL": database, "DJANGO_SETTINGS_MODULE": "config.settings"}
    )
    with subprocess.Popen([sys.executable, "-c", WORKER, str(world.id)], env=environment) as worker:
        try:
            assert when.wait(90)
        finally:
            worker.kill()
