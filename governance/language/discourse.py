"""A text as sentences, and how those around a value bear on it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence

from governance.language.hedges import DENIALS, Sentence
from governance.language.kinds import Kind
from governance.language.lazy import lazy
from governance.language.notes import drops_a_limit
from governance.language.remarks import afterthought, covers_all, forethought, is_proviso, points_back
from governance.language.sentences import lead_in, sentence_starts
from governance.language.spans import Span
from governance.language.statuses import continues
from governance.language.voices import Voices

_SHORT = 300
_LAYOUT = re.compile(r'[\n>"]|--')


class Discourse:
    """Each sentence is read when it is first needed, and once."""

    def __init__(self, text: str, flat: str) -> None:
        self._text = text
        self._flat = flat
        self._has_layout = bool(_LAYOUT.search(flat))
        self._sentences: dict[int, Sentence] = {}

    def is_short_and_plain(self) -> bool:
        """Then it does not matter where the value stands."""
        if len(self._text) > _SHORT or self._has_layout:
            return False
        return not any(self._sentence(index).cues for index in range(len(self._starts)))

    def is_one_plain_sentence(self) -> bool:
        return len(self._starts) == 1 and not self._has_layout and not self._sentence(0).cues

    def around(self, span: Span) -> list[Span]:
        """The sentences that the span touches."""
        if len(self._starts) == 1:
            return [(0, len(self._text))]
        return [self._bounds(index) for index in self._sentences_at([span])]

    def judge(
        self, places: list[Span], quote: Span | None, kinds: frozenset[Kind], names: list[str], *, is_note: bool
    ) -> tuple[Kind | None, bool]:
        """The first hedge on the value, and whether the words are someone else's. With no places, the quote counts."""
        read = self._note if is_note else self._sentence
        quoted = self._sentences_at([quote]) if quote else []
        count = len(self._starts)
        indexes = self._sentences_at(places) if places and count > 1 else quoted or [0]
        hedge, relayed = None, False
        for index in indexes:
            sentence = read(index)
            start = sentence.start
            here = places[bisect_left(places, (start, 0)) : bisect_left(places, (start + len(sentence.flat), 0))]
            if sentence.cues:
                relative = [(begin - start, end - start) for begin, end in here] if places else None
                hedge = hedge or sentence.hedge(kinds, names, relative)
                relayed = relayed or sentence.is_relayed(names)
            if self._has_layout and (here or not places):
                offset = here[0][0] if here else max(start, quote[0] if quote else 0)
                relayed = relayed or self._voices.is_anothers(offset)
            if index and (heading := self._heading(index)) is not None:
                hedge = hedge or read(heading).hedge(kinds, names, None)
                relayed = relayed or read(heading).is_relayed(names)
            if index + 1 < count:
                hedge = hedge or afterthought(read(index + 1), kinds)
        if len(quoted) > 1 and places:
            framing, is_framed_as_anothers = _rest_of_quote(read, quoted, set(indexes), kinds, names)
            return hedge or framing, relayed or is_framed_as_anothers
        return hedge, relayed

    def is_whole(self, place: Span, *, ends: bool) -> bool:
        """Whether a note at this place leaves out no denial or condition that governs it."""
        indexes = self._sentences_at([place])
        heading = self._heading(indexes[0])
        for index in (indexes[0], indexes[-1], *(() if heading is None else (heading,))):
            sentence = self._sentence(index)
            kept = place[0] - sentence.start, place[1] - sentence.start
            if (kept[0] > 0 or kept[1] < len(sentence.flat)) and drops_a_limit(
                sentence.flat, sentence.cues, kept, ends=ends
            ):
                return False
        following = indexes[-1] + 1
        return following == len(self._starts) or not is_proviso(self._sentence(following))

    def says_it_continues(self, place: Span, names: list[str]) -> bool:
        sentence = self._sentence(self._sentences_at([place])[0])
        relative = place[0] - sentence.start, place[1] - sentence.start
        return continues(sentence.flat, relative) and not sentence.hedge(DENIALS, names, [relative])

    def _sentences_at(self, spans: Sequence[Span]) -> list[int]:
        starts = self._starts
        if len(starts) == 1:
            return [0]
        ranges = (range(bisect_right(starts, start) - 1, bisect_left(starts, end)) for start, end in spans)
        return sorted({index for indexes in ranges for index in indexes})

    def _bounds(self, index: int) -> Span:
        starts = self._starts
        return starts[index], starts[index + 1] if index + 1 < len(starts) else len(self._text)

    def _heading(self, index: int) -> int | None:
        """The "If customs clears it:" that a list item hangs from."""
        offset = lead_in(self._flat, self._starts[index]) if index else None
        return None if offset is None else bisect_right(self._starts, offset) - 1

    def _sentence(self, index: int) -> Sentence:
        if index not in self._sentences:
            start, end = self._bounds(index)
            self._sentences[index] = Sentence(self._text[start:end], self._flat[start:end], start)
        return self._sentences[index]

    def _note(self, index: int) -> Sentence:
        return self._sentence(index).as_note

    @lazy
    def _starts(self) -> list[int]:
        return sentence_starts(self._text)

    @lazy
    def _voices(self) -> Voices:
        return Voices(self._flat)


def _rest_of_quote(
    read: Callable[[int], Sentence], quoted: list[int], holding: set[int], kinds: frozenset[Kind], names: list[str]
) -> tuple[Kind | None, bool]:
    """How the quoted sentences that lack the value bear on those `holding` it."""
    hedge, relayed, last = None, False, max(holding)
    for index in quoted:
        if index in holding:
            continue
        other = read(index)
        if index + 1 in holding:
            hedge = hedge or forethought(other, read(index + 1), kinds)
        if covers_all(other):
            hedge = hedge or other.hedge(kinds, names, None)
        # "Norvik wrote back." opens what follows, and "So they say." closes it.
        relayed = relayed or (other.is_relayed(names) and (index < last or points_back(other)))
    return hedge, relayed
