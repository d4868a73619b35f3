"""Whether an observation's words bear a claim out."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import islice
from operator import attrgetter

from governance.language.hedges import ALL_HEDGES, DENIALS, ENDING_HEDGES, NOTE_HEDGES, Sentence
from governance.language.kinds import Kind
from governance.language.lazy import lazy
from governance.language.letters import cuts_word, flatten
from governance.language.mentions import Day, Mention, find_mentions, meanings_of
from governance.language.quotes import Finder, Span
from governance.language.rivals import names_another, names_another_code
from governance.language.sentences import lead_in, sentence_starts
from governance.language.voices import Voices

UNSUPPORTED_QUOTE = "unsupported_quote"
HEDGED = "hedged"

# Bounds the work on a text that repeats a quote without end.
_MAX_OCCURRENCES = 50
_LONGEST_CODE = 40
_SHORT = 300
_LAYOUT = re.compile(r'[\n>"]|--')
_START, _END = attrgetter("start"), attrgetter("end")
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
        self._has_layout = bool(_LAYOUT.search(self._flat))
        self._said_on = said_on
        self._date_order = date_order
        self._sentences: dict[int, Sentence] = {}
        self._mentions: dict[int, list[Mention]] = {}

    def check(self, assertion: Assertion) -> Support:
        if assertion.quote and not assertion.quote.isspace():
            return self._check_quote(assertion)
        if not self._text and not assertion.is_note:
            return _PLAIN
        if self._is_short_and_plain() and not assertion.is_note:
            return _PLAIN
        places = self._places_in_text(assertion)
        if places:
            hedge, relayed = self._judge(assertion, self._sentences_at(places), places)
        elif assertion.is_note and (note := str(assertion.value)):
            alone = Passage(note, said_on=self._said_on)
            hedge, relayed = alone._judge(assertion, alone._sentences_at([(0, len(note))]), [])
        else:
            return _PLAIN
        return Support(None, HEDGED if hedge else "", relayed)

    def _is_short_and_plain(self) -> bool:
        """Then it does not matter where the value stands."""
        if len(self._text) > _SHORT or self._has_layout:
            return False
        return not any(self._sentence(index).cues for index in range(len(self._starts)))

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
        indexes = self._sentences_at([span])
        value = assertion.value
        places: list[Span] | None
        if isinstance(value, bool):
            places = []
        elif isinstance(value, str) and assertion.is_note:
            places = self._finder.within(flatten(value).strip(), span) or self._find(value.strip())[:1] or None
            # The note's own sentence counts even when the quote points elsewhere.
            indexes = self._sentences_at([span, *(places or ())])
        elif isinstance(value, str):
            places = self._words_in_quote(assertion, value, span)
        else:
            places = self._figures_in_quote(assertion.subject, value, span, indexes)
        if places is None:
            return Support(span, UNSUPPORTED_QUOTE, False), None
        hedge, relayed = self._judge(assertion, indexes, places, span)
        return Support(span, HEDGED if hedge else "", relayed), hedge

    def _figures_in_quote(
        self, subject: str, value: date | Decimal, span: Span, indexes: list[int]
    ) -> list[Span] | None:
        """Where the quote names the value; None when it names only others. A cut number counts as the whole one."""
        mentions = []
        for index in indexes:
            found = self._mentions_in(index)
            mentions += found[bisect_right(found, span[0], key=_END) : bisect_left(found, span[1], key=_START)]
        name = flatten(subject)
        mentions = [mention for mention in mentions if not self._is_inside(name, mention)]
        meanings = meanings_of(value)
        places = [mention[:2] for mention in mentions if any(meaning in mention.meanings for meaning in meanings)]
        return None if not places and names_another(value, mentions) else places

    def _words_in_quote(self, assertion: Assertion, value: str, span: Span) -> list[Span] | None:
        flat, name = self._flat, flatten(value).strip()
        found = self._finder.within(name, span)
        places = [place for place in found if not self._is_cut(place)]
        if places:
            return places
        if self._is_cut(span) and any(start == span[0] or end == span[1] for start, end in found):
            return None
        if not assertion.ends and any(_OPPOSITE.search(flat, max(0, start - 4), start) for start, _ in found):
            return None
        start, end = span
        while end < span[1] + _LONGEST_CODE and cuts_word(flat, end):
            end += 1
        subject = flatten(assertion.subject)
        quoted = flat[start:end].replace(subject, " ") if len(subject) > 1 else flat[start:end]
        return None if names_another_code(name, quoted) else []

    def _places_in_text(self, assertion: Assertion) -> list[Span]:
        value = assertion.value
        if isinstance(value, bool):
            return []
        if isinstance(value, str):
            return [span for span in self._finder.loosely(value) if not self._is_cut(span)]
        name = flatten(assertion.subject)
        mentions = [mention for meaning in meanings_of(value) for mention in self._by_meaning.get(meaning, ())]
        return sorted(mention[:2] for mention in mentions if not self._is_inside(name, mention))

    def _judge(
        self, assertion: Assertion, indexes: list[int], places: list[Span], quote: Span | None = None
    ) -> tuple[Kind | None, bool]:
        """The first hedge in these sentences, and whether their words are someone else's."""
        names = [flatten(assertion.subject)]
        if assertion.is_note:
            kinds = NOTE_HEDGES
        else:
            kinds = ENDING_HEDGES if assertion.ends or assertion.value is False else ALL_HEDGES
            if isinstance(assertion.value, str):
                names.append(flatten(assertion.value).strip())
        hedge, relayed = None, False
        for index in indexes:
            sentence = self._sentence(index)
            start = sentence.start
            here = places[bisect_left(places, (start, 0)) : bisect_left(places, (start + len(sentence.flat), 0))]
            if sentence.cues:
                relative = [(begin - start, end - start) for begin, end in here] if places else None
                hedge = hedge or sentence.hedge(kinds, names, relative)
                relayed = relayed or sentence.is_relayed(names)
            if (heading := self._heading(index)) is not None:
                hedge = hedge or heading.hedge(kinds, names, None)
                relayed = relayed or heading.is_relayed(names)
            if self._has_layout and (here or not places):
                relayed = relayed or self._voices.is_anothers(
                    here[0][0] if here else max(start, quote[0] if quote else 0)
                )
            hedge = hedge or self._afterthought(index, kinds)
        return hedge, relayed

    def _heading(self, index: int) -> Sentence | None:
        """The "If customs clears it:" that a list item hangs from."""
        offset = lead_in(self._flat, self._starts[index]) if index else None
        return None if offset is None else self._sentence(bisect_right(self._starts, offset) - 1)

    def _afterthought(self, index: int, kinds: frozenset[Kind]) -> Kind | None:
        if index + 1 == len(self._starts) or not (following := self._sentence(index + 1)).is_afterthought:
            return None
        return following.hedge(kinds, (), None)

    def _find(self, quote: str) -> list[Span]:
        if quote == self._text:
            return [(0, len(quote))]
        exact = list(islice(self._finder.exactly(quote), _MAX_OCCURRENCES))
        return exact or list(islice(self._finder.loosely(quote), _MAX_OCCURRENCES))

    def _is_cut(self, span: Span) -> bool:
        return cuts_word(self._flat, span[0]) or cuts_word(self._flat, span[1])

    def _is_inside(self, name: str, mention: Mention) -> bool:
        return self._flat.find(name, max(0, mention.end - len(name)), mention.start + len(name)) >= 0

    def _sentences_at(self, spans: list[Span]) -> list[int]:
        starts = self._starts
        if len(starts) == 1:
            return [0]
        ranges = (range(bisect_right(starts, start) - 1, bisect_left(starts, end)) for start, end in spans)
        return sorted({index for indexes in ranges for index in indexes})

    def _bounds(self, index: int) -> Span:
        starts = self._starts
        return starts[index], starts[index + 1] if index + 1 < len(starts) else len(self._text)

    def _sentence(self, index: int) -> Sentence:
        if index not in self._sentences:
            start, end = self._bounds(index)
            self._sentences[index] = Sentence(self._text[start:end], self._flat[start:end], start)
        return self._sentences[index]

    def _mentions_in(self, index: int) -> list[Mention]:
        if index not in self._mentions:
            self._mentions[index] = find_mentions(self._flat, self._bounds(index), self._said_on, self._date_order)
        return self._mentions[index]

    @lazy
    def _by_meaning(self) -> dict[Decimal | Day, list[Mention]]:
        found = defaultdict(list)
        for mention in find_mentions(self._flat, (0, len(self._flat)), self._said_on, self._date_order):
            for meaning in mention.meanings:
                found[meaning].append(mention)
        return found

    @lazy
    def _starts(self) -> list[int]:
        return sentence_starts(self._text)

    @lazy
    def _finder(self) -> Finder:
        return Finder(self._text, self._flat)

    @lazy
    def _voices(self) -> Voices:
        return Voices(self._flat)
