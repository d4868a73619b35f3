"""Tells a sender's own lines from those that they quote or forward, and reads who is said to have written those."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from graph.errors import TooLarge

MAX_QUOTES, MAX_TEXT = 100, 1_000_000
_LONGEST_HEADING = 400
_FIELDS = {
    "from": "from|von|de|发件人|寄件者|寄件人|發件人",
    "date": "date|sent|datum|gesendet|envoyé|enviado(?: el)?|fecha|(?:发送|發送|傳送)?(?:时间|時間)|(?:寄件|发送)?日期",
    "to": "to|cc|an|à|para|收件人|收件者|抄送|副本",
    "subject": "subject|betreff|objet|asunto|主题|主題|主旨",
    "other": "reply-to|importance|attachments",
}
_FIELD = re.compile(
    rf"\s*\*?(?:{'|'.join(f'(?P<{name}>{labels})' for name, labels in _FIELDS.items())})\s?[:：]\*?\s*", re.IGNORECASE
)
_SEPARATOR = re.compile(
    r"[-_= ]*(?:original message|(?:begin )?forwarded message(?: from .*[^-_= ](?= -))?|ursprüngliche nachricht"
    r"|(?:anfang der )?weitergeleiteten? nachricht"
    r"|message d'origine|message transféré|mensaje (?:original|reenviado)"
    r"|(?:原始|回复的原|转发的?|轉寄的?|下面是被转发的)(?:邮件|郵件)(?:信息)?)[-_=:： ]*",
    re.IGNORECASE,
)
_WROTE = r"(?:wrote|writes|a écrit|escribió|写道|寫道)"
_ENDS_ATTRIBUTION = re.compile(rf"(?:{_WROTE}|\bschrieb\b[^:]*) ?[:：]\s*$")
_STARTS_ATTRIBUTION = re.compile(r"(?:On|At|Am|Le|El)\s.*\d{4}")
_TIME = r"\d:\d\d(?::\d\d)?(?:\s?[AaPp]\.?[Mm]\.?)?(?: [-+]\d{4})?"
_ON = r"(?:(?:On|At|Am|Le|El) |在)"
_WHO_WROTE = rf"[,，]? ?(?:schrieb )?(?P<from>.*?) ?{_WROTE}? ?[:：]$"
_ATTRIBUTIONS = [
    re.compile(rf"{_ON}(?P<date>.*{_TIME}){_WHO_WROTE}"),
    re.compile(rf"{_ON}(?P<date>.*?\d{{4}}[-/\d年月日]*){_WHO_WROTE}"),
    re.compile(rf"(?P<from>.*?) ?[于於](?P<date> ?\d{{4}}.*?) ?{_WROTE}[:：]$"),
]
_TIME_OR_ADDRESS = re.compile(r"\d:\d\d|\w@\w")


@dataclass(slots=True)
class Quote:
    """The lines that introduce it, what they say of it, its own lines, and what it quotes in turn."""

    heading: list[str] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)
    inner: list["Quote"] = field(default_factory=list)


def split(text: str) -> Quote:
    """The sender's own lines, with the messages that they quote inside, and so on down."""
    if len(text) > MAX_TEXT:
        raise TooLarge(_("A message's text holds at most %s characters.") % MAX_TEXT)
    found = [Quote(lines=text.splitlines())]
    for quote in found:  # The list grows as it is walked.
        quote.lines, quote.inner = _split_once(quote.lines)
        found += quote.inner
        check_quotes(len(found) - 1)
    return found[0]


def check_quotes(count: int) -> None:
    if count > MAX_QUOTES:
        raise TooLarge(_("A message quotes or forwards at most %s others.") % MAX_QUOTES)


def _split_once(lines: list[str]) -> tuple[list[str], list[Quote]]:
    own: list[str] = []
    quotes: list[Quote] = []
    at = 0
    while at < len(lines):
        if found := _heading_at(lines, at):
            quotes.append(found)
            at += len(found.heading)
            at = next((n for n in range(at, len(lines)) if lines[n].strip()), len(lines))
            # With no marks to show where it ends, all the rest is quoted.
            if "subject" in found.fields or not _is_marked(lines, at):
                found.lines = lines[at:]
                break
        elif _is_marked(lines, at):
            # Answers between the lines of one message leave it one quote.
            quotes = quotes or [Quote()]
            quotes[-1].lines.append(lines[at].lstrip()[1:].removeprefix(" "))
            at += 1
        else:
            own.append(lines[at])
            at += 1
    return own, quotes


def _is_marked(lines: list[str], at: int) -> bool:
    return at < len(lines) and lines[at].lstrip().startswith(">")


def _heading_at(lines: list[str], at: int) -> Quote | None:
    line = " ".join(lines[at].split())
    if not line or len(line) > _LONGEST_HEADING or _is_marked(lines, at):
        return None
    if _SEPARATOR.fullmatch(line) and not line[-1].isalpha():
        block = _header_block(lines, at + 1)
        return Quote([line, *block.heading], block.fields)
    if (label := _FIELD.match(line)) and label.lastgroup in ("from", "date"):
        block = _header_block(lines, at)
        if label.lastgroup == "date":
            return block if "@" in block.fields.get("from", "") and "subject" in block.fields else None
        # A carrier's "From: Oslo" and "To: Graz" are the sender's own words.
        is_mail = "subject" in block.fields or ("@" in block.fields.get("from", "") and "date" in block.fields)
        return block if is_mail else None
    return _attribution(lines, at)


def _header_block(lines: list[str], at: int) -> Quote:
    block, name = Quote(), ""
    for line in lines[at : at + 40]:
        label = _FIELD.match(line)
        if label and (label.lastgroup not in ("from", "date") or label.lastgroup not in block.fields):
            name = str(label.lastgroup)
            block.fields[name] = f"{block.fields.get(name, '')} {line[label.end() :]}".strip()
        elif name == "to" and not label and ("@" in line or ";" in line):  # A long list of recipients is wrapped.
            block.fields[name] += f" {line}"
        elif block.fields or line.strip():
            break
        block.heading.append(line)
    return block


def _attribution(lines: list[str], at: int) -> Quote | None:
    """Such as "On 1 Sep 2026 at 09:00, Ana <ana@example.com> wrote:", which may be wrapped."""
    for heading in _wrappings(lines, at):
        line = " ".join(" ".join(heading).split())
        if len(line) <= _LONGEST_HEADING and _ENDS_ATTRIBUTION.search(line):
            after = at + len(heading)
            if _TIME_OR_ADDRESS.search(line) or _is_marked(lines, after) or _is_marked(lines, after + 1):
                match = next(filter(None, (pattern.match(line) for pattern in _ATTRIBUTIONS)), None)
                return Quote(heading, match.groupdict() if match else {})
    return None


def _wrappings(lines: list[str], at: int) -> Iterator[list[str]]:
    yield lines[at : at + 1]
    if _STARTS_ATTRIBUTION.match(lines[at]) and not lines[at].rstrip().endswith(".") and at + 1 < len(lines):
        second = lines[at + 1]
        if not (second.startswith(">") or _STARTS_ATTRIBUTION.match(second)):
            yield [lines[at], second]
