"""A client that sends a request again until it is answered, and notes what it was promised."""

import json
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from itertools import cycle

PATIENCE_SECONDS = 120


@dataclass
class Acknowledged:
    """What one base has confirmed."""

    # By ref: the values sent, and the ids in the receipt. A loaded file has no receipts.
    observations: dict[str, tuple[list[str], list[int] | None]] = field(default_factory=dict)
    # Every decision gives a reason of its own. Its entry is None if only a repeat of it was answered.
    decisions: dict[str, int | None] = field(default_factory=dict)
    invited: Counter[str] = field(default_factory=Counter)


class Client:
    def __init__(self, site, slug, token, replies):
        self.site, self.root, self.token, self.replies = site, f"/api/v1/bases/{slug}", token, replies
        self._ports = cycle(site.ports)

    def send(self, method, path, body=None, *, may_clash=False):
        """Gives the reply's JSON, or None for a clash."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                status, retry_after, content = self._exchange(method, path, body)
            except ConnectionRefusedError:
                pass
            except (OSError, HTTPException):
                self.replies["cut off"] += 1
            else:
                self.replies[status] += 1
                if status < 300:
                    return json.loads(content or "{}")
                if status == 409 and may_clash:
                    return None
                problem = f"{method} {path} gave {status}: {content[:200]!r}"
                if status < 500:
                    raise RuntimeError(problem)
                if not (status == 503 and retry_after and content.startswith(b'{"error"')):
                    self.site.problems.append(problem)
            time.sleep(0.1)
        raise RuntimeError(f"{method} {path} had no answer for {PATIENCE_SECONDS} seconds")

    def _exchange(self, method, path, body):
        with closing(HTTPConnection("127.0.0.1", next(self._ports), timeout=PATIENCE_SECONDS)) as web:
            headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
            web.request(method, self.root + path, body and json.dumps(body), headers)
            response = web.getresponse()
            return response.status, response.getheader("Retry-After"), response.read()
