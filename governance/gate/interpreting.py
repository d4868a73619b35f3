"""Reads an observation and its claims under a base's set-up. Nothing here touches the database."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from django.utils.translation import gettext as _

from governance.inputs import ClaimIn, MentionIn, Value
from governance.language.booleans import read_boolean
from governance.language.dates import read_date
from governance.language.numbers import read_number
from governance.language.support import Assertion, Passage
from governance.routing.terms import OWNER, SETTLED
from graph.errors import Invalid
from graph.models import NOTE, Predicate, Source, ValueKind
from graph.setup import Setup
from graph.text import digest, fold
from graph.times import in_utc

CLOCK_SKEW = timedelta(minutes=5)
INFERRED, UNRECORDED, UNREADABLE = "inferred", "unrecorded", "unreadable"


def entity_key(head_id: int) -> str:
    """Entities that are merged are one value."""
    return f"entity {head_id}"


@dataclass(slots=True)
class TypedValue:
    kind: str
    text: str
    typed: str | Decimal | date | bool
    mention: MentionIn | None = None

    def key(self, head_id: int | None) -> str:
        return entity_key(head_id) if head_id else digest(fold(self.text))


@dataclass(slots=True)
class Stamp:
    """What the words and the grants make of a claim."""

    span: tuple[int, int] | None
    doubt: str
    authority: str


@dataclass(slots=True)
class Reading:
    claim: ClaimIn
    predicate: Predicate
    value: TypedValue
    stamp: Stamp
    valid_from: datetime | None
    valid_to: datetime | None


def _kind_as_written(written: Value) -> str:
    """On an undeclared predicate, a value has the kind that JSON gave it."""
    if isinstance(written, str):
        return "text"
    return "entity" if isinstance(written, MentionIn) else "boolean" if isinstance(written, bool) else "number"


def read_value(written: Value, kind: str, source: Source) -> TypedValue:
    """Raises ValueError, naming the cause."""
    if isinstance(written, MentionIn):
        if kind != ValueKind.ENTITY:
            raise ValueError(_("This predicate takes a %s value, not an entity.") % kind)
        return TypedValue(kind, written.name, written.name, written)
    text = written.strip() if isinstance(written, str) else str(written).lower()
    if not fold(text):
        raise ValueError(_("The value is empty."))
    if kind == "text":
        return TypedValue(kind, text, text)
    if kind == "number":
        number = read_number(written)
        return TypedValue(kind, format(number, "f"), number)
    if kind == "date":
        day = read_date(text, source.date_order)
        return TypedValue(kind, day.isoformat(), day)
    if kind == "boolean":
        truth = read_boolean(written)
        return TypedValue(kind, str(truth).lower(), truth)
    if len(text) > 500:
        raise ValueError(_("An entity's name has at most 500 characters."))
    return TypedValue(kind, text, text, MentionIn(name=text))


def read_time(written: str, field: str, setup: Setup, source: Source) -> datetime | None:
    if not written:
        return None
    try:
        try:
            moment = datetime.fromisoformat(written.upper())
        except ValueError:
            if ":" in written:
                raise ValueError(_("“%s” is not an ISO 8601 time such as 2026-09-01T09:00:00Z.") % written) from None
            moment = datetime.combine(read_date(written, source.date_order), time())
        return in_utc(moment, setup.zone)
    except ValueError as error:
        raise Invalid(error.args[0], field) from None


def read_said_at(written: str, setup: Setup, source: Source, *, now: datetime) -> datetime:
    said_at = read_time(written, "said_at", setup, source) or now
    if said_at > now + CLOCK_SKEW:
        raise Invalid(
            _("It is more than five minutes ahead. For a change to come, give the claim a valid_from."), "said_at"
        )
    if said_at.year < 2:
        raise Invalid(_("The year 1 is a placeholder. Leave the time out if it is unknown."), "said_at")
    return said_at


class Interpreter:
    """Reads the claims of one observation."""

    def __init__(
        self,
        setup: Setup,
        source: Source,
        *,
        author: str,
        said_at: datetime,
        text: str,
        derived: bool,
        unverified: bool,
    ) -> None:
        self.setup, self.source, self.said_at = setup, source, said_at
        self.passage = Passage(text, said_on=said_at.astimezone(setup.zone).date(), date_order=source.date_order)
        # An owner who passes on another's message is a third party.
        member = setup.member(author) if source.vouches and not (derived or unverified) else None
        self.owns = member.owns if member else []

    def read_all(self, claims: list[ClaimIn]) -> list[Reading]:
        readings = []
        for position, claim in enumerate(claims):
            try:
                readings.append(self.read(claim))
            except Invalid as refusal:
                raise Invalid(refusal.message, f"claims[{position}].{refusal.field}") from None
        return readings

    def read(self, claim: ClaimIn) -> Reading:
        predicate = self.setup.predicate(claim.predicate) or Predicate(base_id=self.setup.id, name=claim.predicate)
        try:
            value = read_value(claim.value, predicate.value or _kind_as_written(claim.value), self.source)
        except ValueError as error:
            raise Invalid(error.args[0], "value") from None
        assertion = Assertion(claim.subject.name, value.typed, claim.quote.strip(), claim.ends, predicate.name == NOTE)
        stamp = self.stamp(assertion, predicate, inferred=claim.inferred)
        return Reading(claim, predicate, value, stamp, *self._validity(claim))

    def _validity(self, claim: ClaimIn) -> tuple[datetime | None, datetime | None]:
        start = read_time(claim.valid_from, "valid_from", self.setup, self.source)
        end = read_time(claim.valid_to, "valid_to", self.setup, self.source)
        if claim.ends:
            if start and end:
                raise Invalid(_("An ending has one time: give valid_from or valid_to, not both."), "valid_to")
            return start or end, None
        if end and end <= (start or self.said_at):
            message = _("It must be after valid_from, which is said_at unless given. To end a value, use ends.")
            raise Invalid(message, "valid_to")
        return start, end

    def stamp(self, assertion: Assertion, predicate: Predicate, *, inferred: bool) -> Stamp:
        support = self.passage.check(assertion)
        doubt = INFERRED if inferred else UNRECORDED if self.source.unrecorded else support.doubt
        authority = ""
        if self.setup.covers(self.source.settles, predicate):
            authority = SETTLED
        elif support.span and not support.relayed and self.setup.covers(self.owns, predicate):
            authority = OWNER
        return Stamp(support.span, doubt, authority)
