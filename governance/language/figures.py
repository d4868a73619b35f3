"""Where a text names a claim's date or number."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from datetime import date
from decimal import Decimal
from operator import attrgetter

from governance.language.lazy import lazy
from governance.language.mentions import Day, Mention, find_mentions, meanings_of
from governance.language.rivals import names_another
from governance.language.spans import Span, is_inside_name

_START, _END = attrgetter("start"), attrgetter("end")
# A year and two months, since a backfill is dated by its import and not by when it was written.
_YEARLESS_DAYS = 430
_YEARS_AHEAD = {"next year": 1, "last year": -1, "明年": 1, "去年": -1, "后年": 2, "前年": -2}
_GROUPED_YEAR = re.compile(r"\d\D\d{3}")


class Figures:
    def __init__(self, flat: str, said_on: date, date_order: str) -> None:
        self._flat = flat
        self._said_on = said_on
        self._date_order = date_order
        self._mentions: dict[Span, list[Mention]] = {}

    def within(self, value: date | Decimal, subject: str, span: Span, sentences: list[Span]) -> list[Span] | None:
        """Where the span names the value; None when it names only others. A cut number counts as the whole one."""
        mentions = []
        for sentence in sentences:
            found = self._mentions_in(sentence)
            mentions += found[bisect_right(found, span[0], key=_END) : bisect_left(found, span[1], key=_START)]
        mentions = [mention for mention in mentions if not self._is_inside(subject, mention)]
        meanings = meanings_of(value)
        if isinstance(value, date) and not self._implies_year(value):
            meanings = meanings[:1]
        places = [mention[:2] for mention in mentions if any(meaning in mention.meanings for meaning in meanings)]
        return None if not places and names_another(value, mentions) else places

    def anywhere(self, value: date | Decimal, subject: str) -> list[Span]:
        mentions = [mention for meaning in meanings_of(value) for mention in self._by_meaning.get(meaning, ())]
        return sorted(mention[:2] for mention in mentions if not self._is_inside(subject, mention))

    def _implies_year(self, value: date) -> bool:
        """Whether a day that is written with no year can be this one."""
        if abs((value - self._said_on).days) <= _YEARLESS_DAYS:
            return True
        ahead = value.year - self._said_on.year
        if any(years == ahead and words in self._flat for words, years in _YEARS_AHEAD.items()):
            return True
        named = self._by_meaning.get(Decimal(value.year), ())
        return any(not _GROUPED_YEAR.fullmatch(self._flat, mention.start, mention.end) for mention in named)

    def _is_inside(self, name: str, mention: Mention) -> bool:
        return is_inside_name(self._flat, mention.start, mention.end, name)

    def _mentions_in(self, sentence: Span) -> list[Mention]:
        if sentence not in self._mentions:
            self._mentions[sentence] = find_mentions(self._flat, sentence, self._said_on, self._date_order)
        return self._mentions[sentence]

    @lazy
    def _by_meaning(self) -> dict[Decimal | Day, list[Mention]]:
        found = defaultdict(list)
        for mention in self._mentions_in((0, len(self._flat))):
            for meaning in mention.meanings:
                found[meaning].append(mention)
        return found
