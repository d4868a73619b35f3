"""Turns Slack's message events into observations. They have no claims: those are for extraction or an agent."""

import hmac
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Annotated, Any
from xml.sax.saxutils import unescape

from pydantic import StringConstraints

from governance.inputs import ObservationIn, Reference
from governance.intake.payloads import Payload, refusing_invalid

REPLAY_WINDOW_SECONDS = 5 * 60
# Other subtypes, such as joining a channel, are Slack's words and not the user's.
_SPOKEN = {"", "bot_message", "file_share", "me_message", "thread_broadcast"}
_QUOTED = re.compile(r"^&gt;&gt;&gt; ?(?s:(.*))|^&gt; ?(.*\n?)", re.MULTILINE)
_MENTIONED = re.compile(r"<@(\w+)")

# A message's time, and its id within its channel.
_Stamp = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,11}(\.[0-9]{1,6})?$")]


class _Attachment(Payload):
    is_share: bool = False
    channel_id: str = ""
    author_id: str = ""
    ts: Any = None  # An app's own attachment may put anything here.
    text: str | None = None


class _Message(Payload):
    subtype: str | None = None
    ts: _Stamp | None = None
    thread_ts: _Stamp | None = None
    user: str | None = None
    parent_user_id: str | None = None
    bot_id: str | None = None
    app_id: str | None = None
    text: str | None = None
    edited: Any = None
    attachments: list[_Attachment] = []


class _Event(_Message):
    ts: _Stamp
    channel: str
    message: _Message = _Message()
    previous_message: _Message | None = None
    deleted_ts: _Stamp | None = None


class _Share(Payload):
    ts: _Stamp
    channel_id: str
    author_id: str
    text: str | None


class Envelope(Payload):
    type: str
    challenge: str = ""
    event: dict[str, Any] = {}


def is_signed(secret: str, body: bytes, headers: Mapping[str, str], now: datetime) -> bool:
    sent = headers.get("X-Slack-Request-Timestamp", "")
    if not re.fullmatch("[0-9]{1,11}", sent) or abs(now.timestamp() - int(sent)) > REPLAY_WINDOW_SECONDS:
        return False
    expected = "v0=" + hmac.digest(secret.encode(), f"v0:{sent}:".encode() + body, "sha256").hex()
    return hmac.compare_digest(expected.encode(), headers.get("X-Slack-Signature", "").encode())


@refusing_invalid()
def read_envelope(payload: bytes) -> Envelope:
    return Envelope.model_validate_json(payload)


@refusing_invalid()
def read_event(envelope: Envelope, source: str) -> list[ObservationIn]:
    """The sender's own words come first, then what they quoted or shared."""
    if envelope.type != "event_callback" or envelope.event.get("type") != "message":
        return []
    event = _Event.model_validate(envelope.event)
    before = event.previous_message or _Message()
    if event.subtype == "message_changed" and event.message.subtype != "tombstone":
        # Slack also reports link previews and new replies as changes.
        edited = event.message.text != before.text if event.previous_message else event.message.edited
        if not edited or (event.message.subtype or "") not in _SPOKEN:
            return []
        return list(_revise(source, event, before, event.message))
    # A message that is deleted from the head of a thread becomes a tombstone.
    if event.subtype in ("message_deleted", "message_changed"):
        return list(_revise(source, event, before, before.model_copy(update={"text": "", "attachments": []})))
    if (event.subtype or "") not in _SPOKEN or not (event.text or _shares(event)):
        return []
    own, quoted = _observe(source, event, event, f"{event.channel}/{event.ts}")
    copies = [_copy(own, number, share) for number, share in enumerate(_shares(event), 1) if share.text]
    return [own, *([quoted] if quoted.text else []), *copies]


def _revise(source: str, event: _Event, before: _Message, after: _Message) -> Iterator[ObservationIn]:
    """Every revision names the first version, so they may arrive in any order."""
    if stamp := event.deleted_ts or event.message.ts or before.ts:
        first = f"{event.channel}/{stamp}"
        own, quoted = _observe(source, event, after, f"{first}@{event.ts}")
        yield own.model_copy(update={"revises": Reference(source=source, ref=first)})
        if quoted.text or _QUOTED.search(before.text or ""):
            yield quoted.model_copy(update={"revises": Reference(source=source, ref=f"{first}#quote")})


def _observe(source: str, event: _Event, message: _Message, ref: str) -> tuple[ObservationIn, ObservationIn]:
    """A message's own words, and its block quotes, which have no known author."""
    text, bot = message.text or "", message.bot_id or message.app_id
    # A thread is a place, not lineage: an owner who answers in one passes on nobody's words.
    thread = message.thread_ts and f"{event.channel}/{message.thread_ts}"
    readers = [event.channel, thread, message.parent_user_id, bot and message.user, *_MENTIONED.findall(text)]
    own = ObservationIn(
        source=source,
        ref=ref,
        author=bot or message.user or "",
        unverified=bool(bot),
        audience=list(dict.fromkeys(filter(None, readers))),
        said_at=_time(event.ts),
        text=unescape(_QUOTED.sub("", text)).strip(),
        derived_from=[_original(source, share) for share in _shares(message)],
    )
    return own, ObservationIn(
        source=source,
        ref=f"{ref}#quote",
        audience=_readers_of(own),
        said_at=own.said_at,
        text=unescape("".join(rest or line for rest, line in _QUOTED.findall(text))).strip(),
        derived_from=[Reference(source=source, ref=ref)],
    )


def _shares(message: _Message) -> list[_Share]:
    return [_Share.model_validate(dict(attached)) for attached in message.attachments if attached.is_share]


def _original(source: str, share: _Share) -> Reference:
    return Reference(source=source, ref=f"{share.channel_id}/{share.ts}")


def _copy(carrier: ObservationIn, number: int, share: _Share) -> ObservationIn:
    """It has a ref of its own, so that the original can still arrive."""
    return ObservationIn(
        source=carrier.source,
        ref=f"{carrier.ref}#{number}",
        author=share.author_id,
        audience=list(dict.fromkeys([share.channel_id, *_readers_of(carrier)])),
        said_at=_time(share.ts),
        text=unescape(share.text or ""),
        derived_from=[_original(carrier.source, share)],
    )


def _readers_of(carrier: ObservationIn) -> list[str]:
    return list(filter(None, [*carrier.audience, carrier.author]))


def _time(stamp: str) -> str:
    return datetime.fromtimestamp(float(stamp), UTC).isoformat()
