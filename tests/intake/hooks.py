"""A webhook, driven as its service would."""

import hashlib
import hmac
import json
import time
from urllib.parse import urlsplit

from django.test import Client

SLACK_SECRET = "0123456789abcdef0123456789abcdef"


class Hook:
    def __init__(self, world, service, **more):
        self.created = world.staff.ok("POST", "/webhooks", {"service": service, "source": service} | more)
        self.secret = self.created.get("secret", SLACK_SECRET)
        self.path = urlsplit(self.created["url"]).path

    def post(self, body, headers, content_type="application/json"):
        return Client(enforce_csrf_checks=True).generic("POST", self.path, body, content_type, headers=headers)

    def sign(self, data):
        return hmac.new(self.secret.encode(), data, hashlib.sha256).hexdigest()

    def github(self, payload, event=None, content_type="application/json"):
        body = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
        event = event or ("issues" if b'"issue"' in body else "pull_request")
        return self.post(
            body, {"X-GitHub-Event": event, "X-Hub-Signature-256": f"sha256={self.sign(body)}"}, content_type
        )

    def slack(self, payload, *, age=0, **headers):
        body, sent = payload if isinstance(payload, bytes) else json.dumps(payload).encode(), int(time.time()) - age
        signature = "v0=" + self.sign(b"v0:%d:%s" % (sent, body))
        return self.post(body, {"X-Slack-Request-Timestamp": str(sent), "X-Slack-Signature": signature} | headers)
