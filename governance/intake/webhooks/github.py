"""Turns GitHub's `pull_request` and `issues` events into observations.

They have no text. Titles, bodies and even the names of repositories are anybody's words, which must neither be
settled nor hedge what is.
"""

import hmac
from collections.abc import Mapping
from datetime import tzinfo
from typing import Literal

from django.utils.translation import gettext as _
from pydantic import AwareDatetime

from governance.inputs import ClaimIn, MentionIn, ObservationIn, Value
from governance.intake.payloads import Payload, refusing_invalid
from graph.errors import Invalid

PREDICATES: dict[str, Literal["text", "entity", "date"]] = {
    "pull_request_state": "text",
    "issue_state": "text",
    "merged_by": "entity",
    "closed_by": "entity",
    "merged_on": "date",
    "closed_on": "date",
}
EVENTS = {"pull_request", "issues"}
OPEN = "open"


class _Account(Payload):
    login: str


class _Repository(Payload):
    full_name: str


class _Item(Payload):
    id: int
    number: int
    updated_at: AwareDatetime
    closed_at: AwareDatetime | None = None
    merged_at: AwareDatetime | None = None
    merged_by: _Account | None = None


class _Action(Payload):
    action: str


class _Event(_Action):
    sender: _Account
    repository: _Repository
    pull_request: _Item | None = None
    issue: _Item | None = None


def is_signed(secret: str, body: bytes, headers: Mapping[str, str]) -> bool:
    expected = "sha256=" + hmac.digest(secret.encode(), body, "sha256").hex()
    return hmac.compare_digest(expected.encode(), headers.get("X-Hub-Signature-256", "").encode())


def account(login: str) -> MentionIn:
    return MentionIn(name=login, type="bot" if login.endswith("[bot]") else "person", key=f"@{login.lower()}")


@refusing_invalid()
def read_event(payload: bytes, source: str, zone: tzinfo) -> ObservationIn | None:
    """The ref comes from the signed payload, not from a header, so a replay is a redelivery. Dates are in `zone`."""
    if _Action.model_validate_json(payload).action not in ("closed", "reopened"):
        return None
    event = _Event.model_validate_json(payload)
    kind, item = ("pull_request", event.pull_request) if event.pull_request else ("issue", event.issue)
    if item is None:
        raise Invalid(_("The event holds neither a pull request nor an issue."), "body")

    action, actor, moment = event.action, event.sender.login, item.updated_at
    if action == "closed" and item.merged_at:
        action, actor, moment = "merged", (item.merged_by or event.sender).login, item.merged_at
    elif action == "closed":
        moment = item.closed_at or moment

    values: dict[str, Value] = {f"{kind}_state": OPEN if action == "reopened" else action}
    values |= {f"{action}_by": account(actor), f"{action}_on": moment.astimezone(zone).date().isoformat()}
    # The key outlasts a change of the repository's name.
    subject = MentionIn(name=f"{event.repository.full_name}#{item.number}", type=kind, key=f"{kind} {item.id}")
    return ObservationIn(
        source=source,
        ref=f"{subject.name} {action} {moment.isoformat()}",
        author=actor,
        said_at=moment.isoformat(),
        claims=[
            ClaimIn(subject=subject, predicate=name, value=value)
            for name, value in values.items()
            if name in PREDICATES
        ],
    )
