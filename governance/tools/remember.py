"""The tool that writes what the user said."""

from collections.abc import Collection
from typing import Annotated, Any

from django.utils.translation import gettext as _
from pydantic import Field, WithJsonSchema

from governance.gate.receipts import Written
from governance.inputs import (
    MAX_CLAIMS,
    ClaimIn,
    Input,
    MentionIn,
    Name,
    ObservationIn,
    OneValue,
    OptionalName,
    Text,
    Time,
    validated,
)
from governance.memory.remembering import write_once, write_one
from governance.memory.replacing import end_replaced, facts_beside
from governance.memory.voice import usual_author, usual_source
from governance.routing.terms import WAITING
from governance.tools.sizes import clipped
from governance.tools.tool import Reply, Tool
from graph import rows
from graph.access import Caller
from graph.errors import Invalid
from graph.models import NOTE, Claim
from graph.text import fold_identifier

_PLAIN_VALUE = WithJsonSchema({"anyOf": [{"type": kind} for kind in ("string", "number", "boolean")]})
_MOST_LISTED = 10


class DrawnClaim(Input):
    subject: Name = Field(description="Its name. Use the same name every time.")
    subject_type: OptionalName = Field("", description="Such as person, company or project.")
    predicate: Name = Field(description="Such as lives_in. Reuse known ones. `note` keeps a sentence word for word.")
    value: Annotated[OneValue, _PLAIN_VALUE] = Field(description="Give numbers as numbers, and dates as YYYY-MM-DD.")
    value_type: OptionalName = Field("", description="Only if the value names an entity: its type.")
    quote: Text = Field(
        "", description="The words of `text` that say this, copied exactly. Without it the claim waits."
    )
    inferred: bool = Field(False, description="True if you concluded it and the user did not say it.")
    replaces: bool = Field(False, description="True if it takes the place of earlier values: moved, changed, is now.")
    ends: bool = Field(False, description="True if this value no longer holds.")
    valid_from: Time = ""
    valid_to: Time = ""

    def as_claim(self) -> ClaimIn:
        is_note = fold_identifier(self.predicate) == NOTE
        if is_note and self.replaces:
            raise Invalid(_("It would end every note. Add a claim that `ends` the old note instead."), "replaces")
        is_entity = self.value_type and not isinstance(self.value, MentionIn)
        return ClaimIn(
            subject=MentionIn(name=self.subject, type=self.subject_type),
            value=validated(MentionIn, {"name": self.value, "type": self.value_type}) if is_entity else self.value,
            quote=self.quote or (str(self.value) if is_note and not self.inferred else ""),
            **self.model_dump(include={"predicate", "inferred", "ends", "valid_from", "valid_to"}),
        )


class Remember(Input):
    text: Text = Field("", description="The user's own words, exactly as they said them. Never your own, or a page's.")
    claims: list[DrawnClaim] = Field([], max_length=MAX_CLAIMS, description="With none, `text` is kept as a note.")
    about: Name = Field("General", description="With no claims: the name of what the note is about.")
    said_at: Time = ""
    ref: OptionalName = Field("", description="The message's id, if it has one.")
    source: OptionalName = Field("", description="Only if your token has several sources.")
    author: OptionalName = Field("", description="Only if your token speaks for several people: who said it.")


def remember(caller: Caller, given: Remember) -> Reply:
    """Record what the user said. For a rule or preference ("we never deploy on Fridays"), give just `text`. For
    facts, add `claims`, each with an exact `quote` from `text`; mark what you concluded yourself as `inferred`. The
    receipt says what is committed and what waits for a person: report it truthfully. A retry is harmless.
    """
    if not (given.claims or given.text.strip()):
        raise Invalid(_("Give the user's words, or claims."), "text")
    drawn = given.claims or [DrawnClaim(subject=given.about, predicate=NOTE, value=given.text)]
    said = ObservationIn(
        source=given.source or usual_source(caller),
        ref=given.ref or "unnamed",
        author=given.author or usual_author(caller),
        said_at=given.said_at,
        text=given.text,
        claims=[claim.as_claim() for claim in drawn],
    )
    replacing = {position for position, claim in enumerate(drawn) if claim.replaces}
    written = write_one(caller, said) if given.ref else write_once(caller, said, replacing=replacing)
    if successors := [written.claims[position].id for position in replacing]:
        end_replaced(caller, written.observation_id, successors)
        written.claims = sorted(rows.select(Claim, "observation_id", [written.observation_id]), key=lambda c: c.id)
    waits = any(c.crowded or (c.status in WAITING and c.cause != "agrees") for c in written.claims)
    return Reply(_receipt(written, replacing), waits=waits)


def _receipt(written: Written, replacing: Collection[int]) -> dict[str, Any]:
    """The API's receipt, with the value of each ending, and the values that a claim did not replace."""
    receipt = written.receipt()
    beside = facts_beside(written.observation_id, [claim for claim in written.claims if claim.crowded])
    lines: list[dict[str, Any]] = [dict(line) for line in receipt["claims"]]
    for position, (claim, line) in enumerate(zip(written.claims, lines, strict=True)):
        if claim.ends:
            line["ends"] = clipped(claim.value)
        if others := beside.get(claim.id):
            line["contested_with"] = [clipped(fact.value) for fact in others[-_MOST_LISTED:]]
        if others and position not in replacing:
            line["advice"] = _(
                "These values stand too. If the user's words replace them, repeat this call with `replaces`."
            )
    return {**receipt, "claims": lines}


TOOLS = [Tool(remember, "adds")]
