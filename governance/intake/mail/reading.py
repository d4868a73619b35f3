"""Turns a mail message into observations: its sender's own words, and then each message that it quotes or forwards."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from email.message import Message
from email.utils import getaddresses
from itertools import islice

from django.utils.translation import gettext as _

from governance.inputs import ObservationIn, Reference
from governance.intake.mail.dates import quoted_at, sent_at
from governance.intake.mail.parts import contents, decode_words, headers, parse
from governance.intake.mail.quotes import MAX_QUOTES, Quote, check_quotes, split
from governance.intake.payloads import refusing_invalid
from graph.errors import Invalid, TooLarge
from graph.text import digest, fold

_LONGEST_ID, _LONGEST_NAME, _ANCESTORS_KEPT = 400, 300, 20
_ADDRESS = re.compile(r"(?<![\w.+'=-])[\w.+'=-]{1,64}@[\w-]+(?:\.[\w-]+)+", re.ASCII)


@dataclass(slots=True)
class _Letter:
    author: str
    audience: list[str]
    said_at: datetime | None
    text: str
    # The ids of the messages that it answers and, if it is itself a copy, its own.
    originals: list[str]


@refusing_invalid()
def read_message(raw: bytes, source: str) -> list[ObservationIn]:
    """A copy has a ref of its own, so that its original can still arrive, and it derives from that original."""
    message = parse(raw)
    own, *copies = islice(_letters(message, None), MAX_QUOTES + 2)
    check_quotes(len(copies))
    if not own.author:
        raise Invalid(_("This is not a mail message: it names no sender."), "From")
    said = [(letter.author, letter.audience, letter.said_at, letter.text) for letter in (own, *copies)]
    ref = next(iter(_ids(message, "message-id")), None) or f"<{digest(*said)}>"
    refs = [f"{ref}#{number}" for number in range(1, len(copies) + 1)]
    # Nothing tells which ancestor a quote is from, so each copy derives from them all.
    originals = [one for letter in (own, *copies) for one in letter.originals if one != ref][:100]
    for copy in copies:
        copy.audience = [reader for reader in (*copy.audience, own.author, *own.audience) if reader != copy.author]
    return [
        _observation(own, source, ref, [*originals, *refs]),
        *(_observation(copy, source, its_ref, originals) for copy, its_ref in zip(copies, refs, strict=True)),
    ]


def _observation(letter: _Letter, source: str, ref: str, parents: list[str]) -> ObservationIn:
    return ObservationIn(
        source=source,
        ref=ref,
        author=letter.author,
        unverified=True,
        audience=list(dict.fromkeys(letter.audience)),
        said_at=letter.said_at.isoformat() if letter.said_at else "",
        text=letter.text,
        derived_from=[Reference(source=source, ref=parent) for parent in dict.fromkeys(parents)],
    )


def _letters(message: Message, attached_to: _Letter | None) -> Iterator[_Letter]:
    senders, readers = _people(message, "from"), _people(message, "to", "cc", "bcc")
    found = list(contents(message))
    body = split("\n\n".join(text for text in found if isinstance(text, str)))
    subject = decode_words(next(iter(headers(message, "subject")), ""))
    letter = _Letter(
        author=senders[0][1] if senders else "",
        audience=[address for _name, address in readers],
        said_at=sent_at(message),
        text=_text([subject], body),
        originals=_ids(message, "references", "in-reply-to")[-_ANCESTORS_KEPT:],
    )
    if attached_to:
        letter.originals += _ids(message, "message-id")
        _date_copy(letter, attached_to)
    yield letter
    addresses = {fold(decode_words(name[:_LONGEST_NAME])): address for name, address in senders + readers if name}
    yield from _quoted(body, letter, addresses)
    for attached in found:
        if isinstance(attached, Message):
            yield from _letters(attached, letter)


def _quoted(body: Quote, carrier: _Letter, addresses: dict[str, str]) -> Iterator[_Letter]:
    for quote in body.inner:
        name = quote.fields.get("from", "")[:_LONGEST_NAME].strip(" \"'")
        letter = _Letter(
            author=next(iter(_ADDRESS.findall(name.lower())), None) or addresses.get(fold(name), name),
            audience=_ADDRESS.findall(quote.fields.get("to", "").lower()),
            said_at=quoted_at(quote.fields.get("date", ""), carrier.said_at),
            text=_text(quote.heading, quote),
            originals=[],
        )
        _date_copy(letter, carrier)
        if quote.fields or any(map(str.strip, quote.lines)):
            yield letter
        yield from _quoted(quote, letter, addresses)


def _text(heading: list[str], body: Quote) -> str:
    return "\n\n".join("\n".join(lines).strip() for lines in (heading, body.lines)).strip()


def _date_copy(copy: _Letter, carrier: _Letter) -> None:
    """Under its author's name and its carrier's date, an old word would replace all that they have said since."""
    if copy.said_at is None or (carrier.said_at and copy.said_at > carrier.said_at):
        copy.author, copy.said_at = "", carrier.said_at


def _people(message: Message, *names: str) -> list[tuple[str, str]]:
    try:
        people = getaddresses([value for name in names for value in headers(message, name)])
    except RecursionError:
        raise TooLarge(_("Its addresses are nested too deeply."), names[0]) from None
    # An unquoted "Berg, Ana <ana@example.com>" reads as two people.
    people = [person for person in people if "@" in person[1]] or people
    return [(name, address.lower()) for name, address in people if address]


def _ids(message: Message, *names: str) -> list[str]:
    """In angle brackets, whether or not they came in them."""
    values = [value for name in names for value in headers(message, name)]
    found = [one for value in values for one in re.findall("<([^<>]*)>", value) or value.split()]
    unfolded = filter(None, (one.replace(" ", "") for one in found))
    return [f"<{one if len(one) < _LONGEST_ID else digest(one)}>" for one in unfolded]
