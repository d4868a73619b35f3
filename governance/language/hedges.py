"""Whether one sentence plainly states a value."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from governance.language import chinese, english
from governance.language.cues import Cue, find_cues
from governance.language.kinds import Kind
from governance.language.lazy import lazy
from governance.language.quotes import Span
from governance.language.sentences import unwrap

NOTE_HEDGES = frozenset((Kind.QUESTION, Kind.GUESS))
ENDING_HEDGES = NOTE_HEDGES | {Kind.CONDITION, Kind.PROPOSAL}
DENIALS = frozenset((Kind.REFUTATION, Kind.NEGATION, Kind.REPLACEMENT))
ALL_HEDGES = ENDING_HEDGES | DENIALS

_NEW_CLAUSE = re.compile(f"{english.NEW_CLAUSE}|{chinese.NEW_CLAUSE}")
_ASIDE = re.compile(f"(?:{english.ASIDE}|{chinese.ASIDE})")
_AFTERTHOUGHT = re.compile(rf"\W*(?:{english.AFTERTHOUGHT}|{chinese.AFTERTHOUGHT})\W*")
_AFTERTHOUGHT_LENGTH = 80
_CLAUSE_REACH = 200
# A run-on text with more cues than this has no clauses to go by.
_MAX_CUES = 64


class Sentence:
    """What is found in a sentence is kept, since many claims may rest on it."""

    def __init__(self, written: str, flat: str, start: int) -> None:
        self.start = start
        self.flat = (flat if flat.isprintable() else unwrap(flat)).rstrip()
        self.cues = find_cues(self.flat, written)
        self._relays = [cue for cue in self.cues if cue.kind is Kind.RELAY]

    @lazy
    def is_afterthought(self) -> bool:
        return len(self.flat) < _AFTERTHOUGHT_LENGTH and bool(_AFTERTHOUGHT.fullmatch(self.flat))

    def hedge(self, kinds: frozenset[Kind], names: Sequence[str], places: Sequence[Span] | None) -> Kind | None:
        """`places` are where the value stands; None when it is put in other words, so that any denial reaches it."""
        for cue in self.cues:
            if cue.kind in kinds and not self._is_in_name(cue, names) and self._reaches(cue, places):
                return cue.kind
        return None

    def is_relayed(self, names: Sequence[str]) -> bool:
        return any(not self._is_in_name(cue, names) for cue in self._relays)

    def _is_in_name(self, cue: Cue, names: Sequence[str]) -> bool:
        return any(
            self.flat.find(name, max(0, cue.word_end - len(name)), cue.start + len(name)) >= 0 for name in names if name
        )

    def _reaches(self, cue: Cue, places: Sequence[Span] | None) -> bool:
        if len(self.cues) > _MAX_CUES:
            return True
        if cue.kind is Kind.REPLACEMENT:
            return any(cue.reach[0] <= start < cue.reach[1] for start, _ in places or ())
        if cue.kind is not Kind.NEGATION or places is None:
            return True
        following = bisect_left(places, (cue.start, 0))
        if following < len(places):
            start = min(places[following][0], cue.start + _CLAUSE_REACH)
            # The search runs past the value, because a clause is known by the words that open it.
            joint = _NEW_CLAUSE.search(self.flat, cue.word_end, start + _CLAUSE_REACH)
            if not joint or joint.start() >= start:
                return True
        if not following:
            return False
        after_value = max(places[following - 1][1], cue.start - _CLAUSE_REACH)
        asides = _ASIDE.finditer(self.flat, after_value, cue.word_end + 16)
        return not any(aside.start() <= cue.start <= aside.end() for aside in asides)
