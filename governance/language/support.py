"""Whether an observation's words bear a claim out."""

from dataclasses import dataclass
from datetime import date

from governance.language.assertion import Assertion
from governance.language.dates import as_full_date
from governance.language.discourse import Discourse
from governance.language.hedges import ALL_HEDGES, DENIALS, ENDING_HEDGES, NOTE_HEDGES, PARAPHRASE_HEDGES
from governance.language.kinds import Kind
from governance.language.letters import flatten
from governance.language.places import MAX_OCCURRENCES, Places
from governance.language.sentences import unwrap
from governance.language.spans import Span, is_cut
from governance.language.statuses import goes_ahead

__all__ = ["Assertion", "Passage", "Support"]

UNSUPPORTED_QUOTE = "unsupported_quote"
HEDGED = "hedged"


@dataclass(frozen=True, slots=True)
class Support:
    span: Span | None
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
        self._places = Places(text, self._flat, self._discourse, said_on, date_order)
        self._said_on = said_on
        self._date_order = date_order

    def check(self, assertion: Assertion) -> Support:
        if assertion.quote and not assertion.quote.isspace():
            return self._check_quote(assertion)
        if not assertion.is_note and (not self._text or self._discourse.is_short_and_plain()):
            return _PLAIN
        places = self._places.in_text(assertion)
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
        spans = self._places.of_quote(assertion.quote.strip())
        if not spans:
            return _NOT_FOUND
        if len(spans) == 1:
            return self._check_span(assertion, spans[0])[0]
        whole = [span for span in spans if not is_cut(self._flat, span)]
        verdicts = [self._check_span(assertion, span) for span in whole or spans]
        borne_out = [(support, hedge) for support, hedge in verdicts if support.doubt != UNSUPPORTED_QUOTE] or verdicts
        last, last_hedge = borne_out[-1]
        # A closing denial takes back what was said before it.
        if last_hedge in DENIALS:
            return last
        return min((support for support, _ in borne_out), key=lambda support: (bool(support.doubt), support.relayed))

    def _check_span(self, assertion: Assertion, span: Span) -> tuple[Support, Kind | None]:
        places = self._places.in_quote(assertion, span)
        if places is not None:
            hedge, relayed = self._judge(assertion, places, span)
            if hedge or not ((assertion.is_note or assertion.ends) and self._is_reversed(assertion, places)):
                return Support(span, HEDGED if hedge else "", relayed), hedge
        return Support(span, UNSUPPORTED_QUOTE, False), None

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
                names += {unwrap(self._flat[start:end]) for start, end in places[:MAX_OCCURRENCES]}
        return self._discourse.judge(places, quote, kinds, names, is_note=False)

    def _is_reversed(self, assertion: Assertion, places: list[Span]) -> bool:
        """Whether the claim takes the sentence's words and turns their sense."""
        if assertion.is_note and not self._holds_whole(assertion, places):
            return True
        if not assertion.ends or not places:
            return False
        names = [flatten(assertion.subject), flatten(str(assertion.value)).strip()]
        return all(self._discourse.says_it_continues(place, names) for place in places[:MAX_OCCURRENCES])

    def _holds_whole(self, note: Assertion, places: list[Span]) -> bool:
        return any(self._discourse.is_whole(place, ends=note.ends) for place in places[:MAX_OCCURRENCES])
