"""What a run of the `ratifact` command costs, start-up included."""

import json
import os
import subprocess
import time
from typing import NamedTuple

from tests.installation import COMMAND


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # at its peak, which starts from that of this process
    output: str


def run(*words, environment=None):
    started = time.perf_counter()
    process = subprocess.Popen([COMMAND, *words], env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    # An export prints the whole base, which would swell this process.
    output = process.stdout.read(10_000).decode(errors="replace")
    while process.stdout.read(2**20):
        pass
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, (words, output)
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output)


def file_of(folder, observations):
    file = folder / "claims.jsonl"
    with file.open("w", encoding="utf-8") as lines:
        lines.writelines(json.dumps(observation) + "\n" for observation in observations)
    return file


def load(scene, slug, observations):
    return run("load", slug, file_of(scene.home, observations))
