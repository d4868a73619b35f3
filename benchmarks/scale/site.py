"""One installation with one base, and the ways into it."""

import json
import random
import time
from contextlib import ExitStack, nullcontext
from itertools import count

from benchmarks import mcp_cost, pages
from benchmarks.commands import load, run
from benchmarks.scale import filling
from benchmarks.stage import stage


class Site:
    def __init__(self):
        self._stack, self.chance, self.serial = ExitStack(), random.Random(0), count()

    def close(self):
        self._stack.close()

    def fill(self, facts):
        """Gives a line on what that took."""
        self.facts, self.scene = facts, self._stack.enter_context(stage())
        from django.test import Client

        from graph.models import Base, User

        self.staff = Client(SERVER_NAME="127.0.0.1")
        self.staff.force_login(User.objects.get(is_staff=True))
        self.slug, self.path, self.agent, self.editor = self.scene.new_base()
        self.scene.call("PUT", self.path, self.scene.staff, filling.SETUP)
        self.speaker = mcp_cost.speaking_for_the_owner(self.scene, self.path)
        self.base_id = Base.objects.get(slug=self.slug).pk
        loading = load(self.scene, self.slug, filling.everything(facts))
        loaded = time.perf_counter()
        pages.gather_statistics()
        self.work()
        self.desk = pages.Desk(self.slug)
        pages.gather_statistics()
        cost, work = f"{loading.seconds:.0f} s and {loading.megabytes:.0f} MB", time.perf_counter() - loaded
        return f"- {facts:,} facts: {cost} to load, then {work:.0f} s of background work"

    def work(self):
        from governance.work import Left, take_turn

        while take_turn(self.base_id) is not Left.NOTHING:
            pass

    def play(self, features):
        features(self)

    def results(self):
        return self.desk.seconds, self.desk.queries

    def api(self, name, address, body=None, *, token=None, method=None):
        """A call with a body is a POST. One with no name only prepares another, and is not timed."""
        method, data = method or ("GET" if body is None else "POST"), "" if body is None else json.dumps(body)
        headers = {"Authorization": f"Bearer {token or self.editor}"}
        return self._send(name and f"API: {name}", method, address, data, headers)

    def tool(self, name, **arguments):
        headers = mcp_cost.headers_for(name, self.speaker, mcp_cost.NEW)
        reply = self._send(f"MCP: {name}", "POST", "/mcp", mcp_cost.request(name, arguments, mcp_cost.NEW), headers)
        assert not reply["result"].get("isError"), reply

    def _send(self, name, method, address, data, headers):
        with self.desk.timing(name) if name else nullcontext():
            response = self.desk.client.generic(method, self.path + address, data, "application/json", headers=headers)
            content = response.getvalue()
        assert response.status_code < 300 and b'"error"' not in content, (name, response.status_code, content[:500])
        return json.loads(content) if content and response["Content-Type"].startswith("application/json") else None

    def command(self, name, *words):
        with self.desk.timing(f"Command: {name}"):
            run(*words)
