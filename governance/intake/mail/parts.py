"""Parses a raw message, within limits, into the text of its headers and of its body."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from itertools import count

import webencodings
from django.conf import settings
from django.utils.translation import gettext as _

from governance.intake.mail.html import html_as_text
from graph.errors import Invalid, TooLarge

MAX_LINES, MAX_PARTS, MAX_DEPTH, MAX_HEADERS = 200_000, 500, 20, 300_000
# The library takes quadratic time over these headers, which never need to be long.
_LONGEST_PARSED_HEADER = 4000
_PARSED_HEADER = re.compile("content-|subject|from|date", re.IGNORECASE)
# Mail programs name a character set, and then write in its superset.
_SUPERSET = {"us-ascii": "utf-8", "unknown-8bit": "utf-8", "gb2312": "gb18030", "gbk": "gb18030", "cp936": "gb18030"}


def parse(raw: bytes) -> Message:
    if len(raw) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE or max(raw.count(b"\n"), raw.count(b"\r")) > MAX_LINES:
        limits = {"size": settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20, "lines": MAX_LINES}
        raise TooLarge(_("A message holds at most %(size)s MB and %(lines)s lines.") % limits)
    parts, room = count(2), MAX_HEADERS

    class Part(Message):
        """Stops the parser as soon as a limit is passed."""

        depth = 0

        def attach(self, payload: "Part") -> None:  # type: ignore[override]  # the parser attaches only these
            payload.depth = self.depth + 1
            if payload.depth > MAX_DEPTH or next(parts) > MAX_PARTS:
                limits = {"parts": MAX_PARTS, "depth": MAX_DEPTH}
                raise TooLarge(_("A message has at most %(parts)s parts, nested %(depth)s deep.") % limits)
            super().attach(payload)

        def set_raw(self, name: str, value: str) -> None:
            nonlocal room
            if len(value) > _LONGEST_PARSED_HEADER and _PARSED_HEADER.match(name):
                raise TooLarge(_("This header holds at most %s characters.") % _LONGEST_PARSED_HEADER, name[:80])
            if (room := room - len(name) - len(value)) < 0:
                raise TooLarge(_("A message's headers hold at most %s characters in all.") % MAX_HEADERS)
            super().set_raw(name, value)

    return message_from_bytes(raw.removeprefix(BOM_UTF8).lstrip(), Part)


def _decode(data: bytes, charset: str | None, errors: str = "strict") -> str:
    charset = charset or "us-ascii"
    try:
        text: str = webencodings.decode(data, _SUPERSET.get(charset, charset), errors)[0]
    except (LookupError, UnicodeError):
        raise Invalid(_("The text cannot be read in the character set that it names, “%s”.") % charset[:80]) from None
    return text.replace("\0", "")


def headers(message: Message, name: str) -> list[str]:
    """Unfolded. Bytes beyond ASCII are in the character set of the body."""
    values = [value for key, value in message.raw_items() if key.lower() == name]
    charset = next(filter(None, message.get_charsets()), None) if not all(map(str.isascii, values)) else None
    return [" ".join(_decode(value.encode(errors="surrogateescape"), charset, "replace").split()) for value in values]


def decode_words(header: str) -> str:
    """Reads words such as `=?gb2312?B?...?=`. The library's own reader takes that name at its word."""
    if not header.isascii():
        return header
    try:
        words = decode_header(header)
        return "".join(word if isinstance(word, str) else _decode(word, charset, "replace") for word, charset in words)
    except (HeaderParseError, Invalid):
        return header


def contents(part: Message) -> Iterator[str | Message]:
    """The body's texts and attached messages, in order. Other attachments are not read."""
    kind = part.get_content_type()
    if part.get_content_maintype() == "multipart" and not part.is_multipart():
        raise Invalid(_("The message is damaged: it lacks the boundary that its Content-Type names."))
    children: list[Message] = part.get_payload() if part.is_multipart() else []  # type: ignore[assignment]
    if kind in ("message/rfc822", "message/global"):
        # The standard forbids base64 here, so the library leaves it be. Some mail programs use it all the same.
        in_base64 = "base64" in str(part["Content-Transfer-Encoding"]).lower()
        yield from map(_from_base64, children) if in_base64 else children
    elif kind == "multipart/alternative":
        versions = (list(contents(child)) for child in children)
        yield from next((found for found in versions if found), [])
    elif kind.startswith("multipart/"):
        for child in children:
            yield from contents(child)
    elif kind in ("text/plain", "text/html") and part.get_content_disposition() != "attachment":
        text = _decode(part.get_payload(decode=True), part.get_content_charset())  # type: ignore[arg-type]  # bytes
        if text.strip() and (text := html_as_text(text) if kind == "text/html" else text).strip():
            yield text


def _from_base64(attached: Message) -> Message:
    attached["Content-Transfer-Encoding"] = "base64"
    raw = attached.get_payload(decode=True)
    return parse(raw) if isinstance(raw, bytes) and len(attached) == 1 else attached
