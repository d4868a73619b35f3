"""Whether one sentence plainly states a value."""

from collections.abc import Sequence
from copy import copy

from governance.language.cues import Cue, find_cues
from governance.language.kinds import Kind
from governance.language.lazy import lazy
from governance.language.notes import is_meant
from governance.language.scope import Scope
from governance.language.sentences import unwrap
from governance.language.spans import Span, is_inside_name

NOTE_HEDGES = frozenset((Kind.QUESTION, Kind.CHOICE, Kind.GUESS))
ENDING_HEDGES = NOTE_HEDGES | {Kind.ALTERNATIVE, Kind.CONDITION, Kind.PROPOSAL}
DENIALS = frozenset((Kind.REFUTATION, Kind.NEGATION, Kind.REPLACEMENT, Kind.CANCELLATION))
ALL_HEDGES = ENDING_HEDGES | DENIALS
PARAPHRASE_HEDGES = ALL_HEDGES - {Kind.CANCELLATION}

_NOTE_CUES = NOTE_HEDGES | {Kind.RELAY}
# A run-on text with more cues than this has no clauses to go by.
_MAX_CUES = 64


class Sentence:
    """What is found in a sentence is kept, since many claims may rest on it."""

    def __init__(self, written: str, flat: str, start: int) -> None:
        self.start = start
        self.flat = (flat if flat.isprintable() else unwrap(flat)).rstrip()
        # Cues are found in no fixed order, and a denial must be reported ahead of a weaker hedge beside it.
        self.cues = sorted(find_cues(self.flat, written), key=lambda cue: cue.kind not in DENIALS)
        self._scope = Scope(self.flat)

    @lazy
    def as_note(self) -> "Sentence":
        """The sentence read as an instruction, which may speak of doubts and of others' words and have none."""
        if not self.cues or len(self.cues) > _MAX_CUES:
            return self
        note = copy(self)
        note.cues = [cue for cue in self.cues if cue.kind in _NOTE_CUES and is_meant(cue, self.flat)]
        return note

    def hedge(self, kinds: frozenset[Kind], names: Sequence[str], places: Sequence[Span] | None) -> Kind | None:
        """`places` are where the value stands; None when it is put in other words, so that any denial reaches it."""
        is_run_on = len(self.cues) > _MAX_CUES
        for cue in self.cues:
            if cue.kind not in kinds or self._is_in_name(cue, names):
                continue
            # "No longer in Graz or Linz" leaves neither open.
            if cue.kind is Kind.ALTERNATIVE and not is_run_on and self._is_negated(cue):
                continue
            if is_run_on or self._scope.reaches(cue, places):
                return cue.kind
        return None

    def is_relayed(self, names: Sequence[str]) -> bool:
        return any(cue.kind is Kind.RELAY and not self._is_in_name(cue, names) for cue in self.cues)

    def _is_negated(self, cue: Cue) -> bool:
        negations = (other for other in self.cues if other.kind is Kind.NEGATION and other.start < cue.start)
        return any(self._scope.reaches(negation, [(cue.start, cue.word_end)]) for negation in negations)

    def _is_in_name(self, cue: Cue, names: Sequence[str]) -> bool:
        return any(is_inside_name(self.flat, cue.start, cue.word_end, name) for name in names)
