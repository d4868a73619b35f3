"""Whether one sentence plainly states a value."""

import re
from collections.abc import Sequence

from governance.language.chinese import grammar as chinese
from governance.language.cues import Cue, find_cues
from governance.language.english import grammar as english
from governance.language.kinds import Kind
from governance.language.lazy import lazy
from governance.language.quotes import Span
from governance.language.scope import Scope
from governance.language.sentences import unwrap

NOTE_HEDGES = frozenset((Kind.QUESTION, Kind.CHOICE, Kind.GUESS))
ENDING_HEDGES = NOTE_HEDGES | {Kind.CONDITION, Kind.PROPOSAL}
DENIALS = frozenset((Kind.REFUTATION, Kind.NEGATION, Kind.REPLACEMENT))
ALL_HEDGES = ENDING_HEDGES | DENIALS

_AFTERTHOUGHT = re.compile(rf"\W*(?:{english.AFTERTHOUGHT}|{chinese.AFTERTHOUGHT})\W*")
_AFTERTHOUGHT_LENGTH = 80
# A run-on text with more cues than this has no clauses to go by.
_MAX_CUES = 64


class Sentence:
    """What is found in a sentence is kept, since many claims may rest on it."""

    def __init__(self, written: str, flat: str, start: int) -> None:
        self.start = start
        self.flat = (flat if flat.isprintable() else unwrap(flat)).rstrip()
        self.cues = find_cues(self.flat, written)
        self._scope = Scope(self.flat)
        self._relays = [cue for cue in self.cues if cue.kind is Kind.RELAY]

    @lazy
    def is_afterthought(self) -> bool:
        return len(self.flat) < _AFTERTHOUGHT_LENGTH and bool(_AFTERTHOUGHT.fullmatch(self.flat))

    def hedge(self, kinds: frozenset[Kind], names: Sequence[str], places: Sequence[Span] | None) -> Kind | None:
        """`places` are where the value stands; None when it is put in other words, so that any denial reaches it."""
        is_run_on = len(self.cues) > _MAX_CUES
        for cue in self.cues:
            if cue.kind not in kinds or self._is_in_name(cue, names):
                continue
            if is_run_on or self._scope.reaches(cue, places):
                return cue.kind
        return None

    def is_relayed(self, names: Sequence[str]) -> bool:
        return any(not self._is_in_name(cue, names) for cue in self._relays)

    def _is_in_name(self, cue: Cue, names: Sequence[str]) -> bool:
        for name in names:
            if name and self.flat.find(name, max(0, cue.word_end - len(name)), cue.start + len(name)) >= 0:
                return True
        return False
