"""Whether an observation's words bear a claim out."""

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import islice

from governance.language.dates import as_full_date
from governance.language.discourse import Discourse
from governance.language.figures import Figures
from governance.language.hedges import ALL_HEDGES, DENIALS, ENDING_HEDGES, NOTE_HEDGES, PARAPHRASE_HEDGES
from governance.language.kinds import Kind
from governance.language.lazy import lazy
from governance.language.letters import cuts_word, flatten
from governance.language.quotes import Finder, Span
from governance.language.rivals import names_another_code
from governance.language.sentences import unwrap
from governance.language.statuses import goes_ahead, is_negative, reworded, states_the_opposite

UNSUPPORTED_QUOTE = "unsupported_quote"
HEDGED = "hedged"

# Bounds the work on a text that repeats a quote without end.
_MAX_OCCURRENCES = 50
_LONGEST_CODE = 40
_OPPOSITE = re.compile(r"\b(?:un|non-?|dis)$")


@dataclass(frozen=True, slots=True)
class Assertion:
    subject: str
    value: str | Decimal | date | bool
    quote: str
    ends: bool = False
    is_note: bool = False


@dataclass(frozen=True, slots=True)
class Support:
    span: tuple[int, int] | None
    doubt: str
    relayed: bool


_PLAIN = Support(None, "", False)
_NOT_FOUND = Support(None, UNSUPPORTED_QUOTE, False)


class Passage:
    """An observation's text. It is read only as far as the claims need, and each part once."""

    def __init__(self, text: str, *, said_on: date, date_order: str = "") -> None:
        self._text = text
        self._flat = flatten(text)
        self._discourse = Discourse(text, self._flat)
        self._said_on = said_on
        self._date_order = date_order

    def check(self, assertion: Assertion) -> Support:
        if assertion.quote and not assertion.quote.isspace():
            return self._check_quote(assertion)
        if not assertion.is_note and (not self._text or self._discourse.is_short_and_plain()):
            return _PLAIN
        places = self._places_in_text(assertion)
        if places:
            hedge, relayed = self._judge(assertion, places)
            if assertion.is_note and not self._holds_whole(assertion, places):
                return Support(None, HEDGED, relayed)
        elif assertion.is_note and (note := str(assertion.value)):
            hedge, relayed = Passage(note, said_on=self._said_on)._judge(assertion, [], (0, len(note)))
        else:
            return _PLAIN
        return Support(None, HEDGED if hedge else "", relayed)

    def _check_quote(self, assertion: Assertion) -> Support:
        spans = self._find(assertion.quote.strip())
        if not spans:
            return _NOT_FOUND
        if len(spans) == 1:
            return self._check_span(assertion, spans[0])[0]
        whole = [span for span in spans if not self._is_cut(span)]
        verdicts = [self._check_span(assertion, span) for span in whole or spans]
        borne_out = [verdict for verdict in verdicts if verdict[0].doubt != UNSUPPORTED_QUOTE] or verdicts
        # A closing denial takes back what was said before it.
        if borne_out[-1][1] in DENIALS:
            return borne_out[-1][0]
        return min((support for support, _ in borne_out), key=lambda support: (bool(support.doubt), support.relayed))

    def _check_span(self, assertion: Assertion, span: Span) -> tuple[Support, Kind | None]:
        places = self._places_in_quote(assertion, span)
        if places is not None:
            hedge, relayed = self._judge(assertion, places, span)
            if hedge or not ((assertion.is_note or assertion.ends) and self._is_reversed(assertion, places)):
                return Support(span, HEDGED if hedge else "", relayed), hedge
        return Support(span, UNSUPPORTED_QUOTE, False), None

    def _places_in_quote(self, assertion: Assertion, span: Span) -> list[Span] | None:
        """Where the value stands; none when it is put in other words, and None when the words name another."""
        value = assertion.value
        if isinstance(value, bool):
            return []
        if isinstance(value, str) and assertion.is_note:
            # The note's own sentence counts even when the quote points elsewhere.
            found = self._finder.within(flatten(value).strip(), span) or self._find(value.strip())[:1]
            return [place for place in found if not self._is_cut(place)] or None
        sentences = self._discourse.around(span)
        places = self._places_in(assertion, value, span, sentences)
        # A quote may stop short of the figure that its sentence gives.
        if places == [] and (whole := (sentences[0][0], sentences[-1][1])) != span:
            return self._places_in(assertion, value, whole, sentences)
        return places

    def _places_in(
        self, assertion: Assertion, value: str | date | Decimal, span: Span, sentences: list[Span]
    ) -> list[Span] | None:
        if not isinstance(value, str):
            return self._figures.within(value, flatten(assertion.subject), span, sentences)
        name = flatten(value).strip()
        found = self._finder.within(name, span)
        if places := [place for place in found if not self._is_cut(place)]:
            return places
        if day := as_full_date(name, self._date_order):
            return self._places_in(assertion, day, span, sentences)
        if self._is_cut(span) and any(start == span[0] or end == span[1] for start, end in found):
            return None
        if not assertion.ends and any(_OPPOSITE.search(self._flat, max(0, start - 4), start) for start, _ in found):
            return None
        if is_negative(name):
            if places := reworded(name, self._flat, span):
                return places
            if not assertion.ends and states_the_opposite(name, self._flat, span):
                return None
        return None if self._names_another_code(name, flatten(assertion.subject), span) else []

    def _names_another_code(self, name: str, subject: str, span: Span) -> bool:
        start, end = span
        while end < span[1] + _LONGEST_CODE and cuts_word(self._flat, end):
            end += 1
        quoted = self._flat[start:end]
        return names_another_code(name, quoted.replace(subject, " ") if len(subject) > 1 else quoted)

    def _places_in_text(self, assertion: Assertion) -> list[Span]:
        value = assertion.value
        if isinstance(value, bool):
            return []
        if not isinstance(value, str):
            return self._figures.anywhere(value, flatten(assertion.subject))
        places = [span for span in self._finder.loosely(value) if not self._is_cut(span)]
        if not assertion.is_note and (day := as_full_date(flatten(value).strip(), self._date_order)):
            return sorted({*places, *self._figures.anywhere(day, flatten(assertion.subject))})
        return places

    def _judge(self, assertion: Assertion, places: list[Span], quote: Span | None = None) -> tuple[Kind | None, bool]:
        if self._discourse.is_one_plain_sentence():
            return None, False
        value = assertion.value
        names = [flatten(assertion.subject)]
        if assertion.is_note:
            return self._discourse.judge(places, quote, NOTE_HEDGES, names, is_note=True)
        kinds = ENDING_HEDGES if assertion.ends or value is False else ALL_HEDGES
        if isinstance(value, str):
            name = flatten(value).strip()
            names.append(name)
            if not places:
                kinds = kinds if goes_ahead(name) else kinds & PARAPHRASE_HEDGES
            elif self._flat[places[0][0] : places[0][1]] != name and not as_full_date(name, self._date_order):
                # The "not" of "not been paid" is a part of the value "unpaid".
                names += {unwrap(self._flat[start:end]) for start, end in places[:_MAX_OCCURRENCES]}
        return self._discourse.judge(places, quote, kinds, names, is_note=False)

    def _is_reversed(self, assertion: Assertion, places: list[Span]) -> bool:
        """Whether the claim takes the sentence's words and turns their sense."""
        if assertion.is_note and not self._holds_whole(assertion, places):
            return True
        if not assertion.ends or not places:
            return False
        names = [flatten(assertion.subject), flatten(str(assertion.value)).strip()]
        return all(self._discourse.says_it_continues(place, names) for place in places[:_MAX_OCCURRENCES])

    def _holds_whole(self, note: Assertion, places: list[Span]) -> bool:
        return any(self._discourse.is_whole(place, ends=note.ends) for place in places[:_MAX_OCCURRENCES])

    def _find(self, quote: str) -> list[Span]:
        if quote == self._text:
            return [(0, len(quote))]
        exact = list(islice(self._finder.exactly(quote), _MAX_OCCURRENCES))
        return exact or list(islice(self._finder.loosely(quote), _MAX_OCCURRENCES))

    def _is_cut(self, span: Span) -> bool:
        return cuts_word(self._flat, span[0]) or cuts_word(self._flat, span[1])

    @lazy
    def _finder(self) -> Finder:
        return Finder(self._text, self._flat)

    @lazy
    def _figures(self) -> Figures:
        return Figures(self._flat, self._said_on, self._date_order)
