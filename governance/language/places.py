"""Where a text holds a claim's quote and its value."""

import re
from datetime import date
from decimal import Decimal
from itertools import islice

from governance.language.assertion import Assertion
from governance.language.dates import as_full_date
from governance.language.discourse import Discourse
from governance.language.figures import Figures
from governance.language.lazy import lazy
from governance.language.letters import flatten
from governance.language.quotes import Finder
from governance.language.rivals import names_another_code
from governance.language.spans import Span, cuts_word, is_cut, occurrences
from governance.language.statuses import is_negative, reworded, states_the_opposite

# Bounds the work on a text that repeats a quote without end.
MAX_OCCURRENCES = 50
_LONGEST_CODE = 40
_OPPOSITE = re.compile(r"\b(?:un|non-?|dis)$")


class Places:
    def __init__(self, text: str, flat: str, discourse: Discourse, said_on: date, date_order: str) -> None:
        self._text = text
        self._flat = flat
        self._discourse = discourse
        self._said_on = said_on
        self._date_order = date_order

    def of_quote(self, quote: str) -> list[Span]:
        if quote == self._text:
            return [(0, len(quote))]
        exact = list(islice(occurrences(self._text, quote), MAX_OCCURRENCES))
        return exact or list(islice(self._finder.loosely(quote), MAX_OCCURRENCES))

    def in_quote(self, assertion: Assertion, span: Span) -> list[Span] | None:
        """Where the value stands; none when it is put in other words, and None when the words name another."""
        value = assertion.value
        if isinstance(value, bool):
            return []
        if isinstance(value, str) and assertion.is_note:
            # The note's own sentence counts even when the quote points elsewhere.
            found = list(occurrences(self._flat, flatten(value).strip(), span)) or self.of_quote(value.strip())[:1]
            return [place for place in found if not is_cut(self._flat, place)] or None
        sentences = self._discourse.around(span)
        places = self._in_span(assertion, value, span, sentences)
        # A quote may stop short of the figure that its sentence gives.
        if places == [] and (whole := (sentences[0][0], sentences[-1][1])) != span:
            return self._in_span(assertion, value, whole, sentences)
        return places

    def _in_span(
        self, assertion: Assertion, value: str | date | Decimal, span: Span, sentences: list[Span]
    ) -> list[Span] | None:
        if not isinstance(value, str):
            return self._figures.within(value, flatten(assertion.subject), span, sentences)
        name = flatten(value).strip()
        found = list(occurrences(self._flat, name, span))
        if places := [place for place in found if not is_cut(self._flat, place)]:
            return places
        if day := as_full_date(name, self._date_order):
            return self._in_span(assertion, day, span, sentences)
        if is_cut(self._flat, span) and any(start == span[0] or end == span[1] for start, end in found):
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

    def in_text(self, assertion: Assertion) -> list[Span]:
        value = assertion.value
        if isinstance(value, bool):
            return []
        if not isinstance(value, str):
            return self._figures.anywhere(value, flatten(assertion.subject))
        places = self._finder.as_whole_words(value)
        if not assertion.is_note and (day := as_full_date(flatten(value).strip(), self._date_order)):
            return sorted({*places, *self._figures.anywhere(day, flatten(assertion.subject))})
        return places

    @lazy
    def _finder(self) -> Finder:
        return Finder(self._text, self._flat)

    @lazy
    def _figures(self) -> Figures:
        return Figures(self._flat, self._said_on, self._date_order)
