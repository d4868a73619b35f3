"""Holds a model's claims to the words. The gate lets an agent paraphrase, which would let a model invent."""

from datetime import date
from decimal import Decimal
from itertools import islice

from governance.extraction.asking import TYPES, Found
from governance.gate.interpreting import Interpreter, Reading
from governance.inputs import ClaimIn, validated
from governance.language.discourse import Discourse
from governance.language.figures import Figures
from governance.language.letters import flatten
from governance.language.quotes import Finder
from governance.language.spans import Span
from graph.errors import Refusal
from graph.models import NOTE

# Bounds the work on a quote that the text repeats.
_OCCURRENCES = 20


class Grounds:
    """One part of an observation's text."""

    def __init__(self, interpreter: Interpreter, part: str) -> None:
        self._interpreter, self._zone, flat = interpreter, interpreter.setup.zone, flatten(part)
        self._finder = Finder(part, flat)
        said_on = interpreter.said_at.astimezone(self._zone).date()
        self._figures = Figures(flat, said_on, interpreter.source.date_order)
        self._discourse = Discourse(part, flat)

    def admit(self, found: Found | None, *, passed_exam: bool) -> Reading | None:
        """None if it is dropped. One that is no evidence is marked as inferred, and so waits for a person."""
        reading = self._read(found) if found else None
        if reading is None or not reading.predicate.value:
            return None
        claim, mention = reading.claim, reading.value.mention
        quotes = list(islice(self._finder.loosely(claim.quote), _OCCURRENCES))
        # An invented name would become an entity, whatever became of the claim.
        if not quotes or not all(self._finder.as_whole_words(one.name) for one in (claim.subject, mention) if one):
            return None
        stated = any(self._states(reading, quote) for quote in quotes)
        if not (stated or passed_exam):
            return None
        # That a value has ended is in no word that could be looked for.
        claim.inferred = claim.ends or not (stated and passed_exam)
        return reading

    def _read(self, found: Found) -> Reading | None:
        subject = {"name": found.subject, "type": found.subject_type if found.subject_type in TYPES else ""}
        try:
            return self._interpreter.read(
                validated(ClaimIn, found.model_dump(exclude={"subject_type"}) | {"subject": subject})
            )
        except Refusal:
            return None

    def _states(self, reading: Reading, quote: Span) -> bool:
        """Whether the quote holds the value, in a sentence that also names the subject and any dates of validity."""
        subject, value = reading.claim.subject.name, reading.value.typed
        if isinstance(value, bool):
            return False
        needed: list[str | date] = [subject]
        needed += (at.astimezone(self._zone).date() for at in (reading.valid_from, reading.valid_to) if at)
        names = self._finder.as_whole_words(subject)
        for start, end in self._naming(value, subject, quote):
            if any(first <= start and end <= last for first, last in names):
                continue
            sentences = self._discourse.around((start, end))
            # A note may run on, but any other value that did would join two statements.
            if len(sentences) == 1 or reading.predicate.name == NOTE:
                sentence = sentences[0][0], sentences[-1][1]
                if all(self._naming(one, subject, sentence) for one in needed):
                    return True
        return False

    def _naming(self, value: str | date | Decimal, subject: str, span: Span) -> list[Span]:
        if isinstance(value, str):
            places = self._finder.as_whole_words(value)
            return [(start, end) for start, end in places if span[0] <= start and end <= span[1]]
        return self._figures.within(value, flatten(subject), span, self._discourse.around(span)) or []
