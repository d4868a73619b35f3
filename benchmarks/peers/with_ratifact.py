"""Ratifact as an agent meets it: over HTTP, with its worker running."""

import json
import time
from urllib.parse import urlencode

from benchmarks.peers.race import HITS


class Ratifact:
    batch_size = 1000

    def __init__(self, scene):
        self.scene = scene
        _, self.path, self.agent, _ = scene.new_base()

    def call(self, method, path, body=None):
        return json.loads(self.scene.call(method, self.path + path, self.agent, body))

    def write(self, observation):
        self.call("POST", "/observations", observation)

    def write_batch(self, observations):
        self.call("POST", "/observations/batch", {"observations": observations})

    def settle(self):
        while self.call("GET", "/status")["busy"]:
            time.sleep(0.02)

    def search(self, query):
        return self.call("GET", "/search?" + urlencode({"q": query, "limit": HITS}))["items"]
