"""Takes a webhook's delivery: checks its signature, and only then reads it and writes what it says."""

from collections.abc import Mapping
from typing import Any

from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _

from governance.intake.together import together, write_together
from governance.intake.webhooks import github, slack
from governance.intake.webhooks.github_reopenings import end_closing
from governance.models import Webhook
from graph.access import Caller, enter
from graph.errors import Unauthenticated


def deliver(base: str, webhook_id: int, body: bytes, headers: Mapping[str, str]) -> dict[str, Any]:
    """An unknown webhook gets the answer of a wrong signature, so that a base's existence does not show."""
    found = Webhook.objects.filter(id=webhook_id, token__revoked_at=None).exclude(secret="")
    webhook = found.select_related("base", "token").first()
    if webhook is None or webhook.base.slug != base or not _is_signed(webhook, body, headers):
        message = _("The signature is wrong or too old, or the webhook is unknown, revoked or waiting for its secret.")
        raise Unauthenticated(message)
    caller = enter(base, token=webhook.token)
    if webhook.service == Webhook.Service.GITHUB:
        return _from_github(caller, webhook.source_key, body, headers)
    envelope = slack.read_envelope(body)
    if envelope.type == "url_verification":
        return {"challenge": envelope.challenge}
    written = write_together(caller, slack.read_event(envelope, webhook.source_key))
    return {"observations": [str(one.observation_id) for one in written]}


def _is_signed(webhook: Webhook, body: bytes, headers: Mapping[str, str]) -> bool:
    if webhook.service == Webhook.Service.GITHUB:
        return github.is_signed(webhook.secret, body, headers)
    return slack.is_signed(webhook.secret, body, headers, timezone.now())


def _from_github(caller: Caller, source: str, body: bytes, headers: Mapping[str, str]) -> dict[str, Any]:
    if headers.get("X-GitHub-Event") not in github.EVENTS:
        return {"observations": []}
    # GitHub's default content type wraps the JSON in a form field.
    payload = QueryDict(body).get("payload", "").encode() if body.startswith(b"payload=") else body
    observation = github.read_event(payload, source, caller.setup.zone)
    if observation is None:
        return {"observations": []}
    with together(caller) as caller:
        [written] = write_together(caller, [observation])
        if written.new:
            end_closing(caller, observation.claims[0].subject, written)
    return {"observations": [str(written.observation_id)]}
