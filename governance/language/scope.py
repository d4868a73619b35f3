"""Whether a cue bears on a value, going by the clauses in which the two stand."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from governance.language.chinese import grammar as chinese
from governance.language.cues import Cue
from governance.language.english import grammar as english
from governance.language.kinds import Kind
from governance.language.lazy import lazy
from governance.language.patterns import bilingual
from governance.language.spans import Span

# Bounds the text that is searched between a cue and a value.
_REACH = 200
_NEGATIONS = (Kind.NEGATION, Kind.CANCELLATION)
_shape = bilingual(english.SHAPES, chinese.SHAPES)


class Scope:
    """A cue reaches the whole sentence unless a rule here stops it, because a missed hedge is the worse error."""

    def __init__(self, flat: str) -> None:
        self._flat = flat

    def reaches(self, cue: Cue, places: Sequence[Span] | None) -> bool:
        if cue.kind is Kind.REPLACEMENT:
            return any(cue.reach[0] <= start < cue.reach[1] for start, _ in places or ())
        if cue.kind is Kind.CHOICE:
            return any(end <= cue.start and not self._joints_in(end, cue.start) for _, end in places or ())
        if cue.kind is Kind.ALTERNATIVE:
            return any(self._is_beside(cue, place) for place in places or ())
        if not places:
            return places is None or cue.kind not in _NEGATIONS
        following = bisect_left(places, (cue.start, 0))
        if following < len(places) and self._reaches_forward(cue, places[following]):
            return True
        return following > 0 and self._reaches_back(cue, places[following - 1])

    def _is_beside(self, cue: Cue, place: Span) -> bool:
        start, end = place
        if end <= cue.start:
            return bool(_shape("BEFORE_OR").fullmatch(self._flat, end, cue.start))
        # "October 6 or 7" is one place.
        return start <= cue.start or bool(_shape("AFTER_OR").fullmatch(self._flat, cue.word_end, start))

    def _reaches_forward(self, cue: Cue, place: Span) -> bool:
        is_negation = cue.kind in _NEGATIONS
        if is_negation and (self._joints_in(cue.word_end, place[0]) or self._is_in("DESCRIPTION", cue, place)):
            return False
        if cue.start and self._is_in("BACKGROUND", cue, place):
            return False
        if cue.kind not in (Kind.PROPOSAL, Kind.REFUTATION):
            return True
        joints = self._joints_in(cue.word_end, place[0])
        # After a colon comes the very thing that is proposed or refuted.
        if not joints or self._flat[joints[0]] == ":":
            return True
        return not self._clause_has("STATED" if cue.kind is Kind.REFUTATION else "COMPLETED", place[0])

    def _reaches_back(self, cue: Cue, place: Span) -> bool:
        if cue.start < place[1]:
            return True
        if cue.kind in _NEGATIONS:
            asides = _shape("ASIDE").finditer(self._flat, max(place[1], cue.start - _REACH), cue.word_end + 16)
            if any(aside.start() <= cue.start <= aside.end() for aside in asides):
                return False
        if self._is_in("ADJUNCT", cue, place):
            return False
        if cue.kind not in (Kind.GUESS, Kind.PROPOSAL) or not (joints := self._joints_in(place[1], cue.start)):
            return True
        # A closing "I think" or 吧 has no matter of its own, and so is about all that came before.
        if not _shape("OBJECT").match(self._flat, cue.word_end) or self._clause_has("ON_TRUTH", cue.start):
            return True
        if _shape("NEW_SUBJECT").match(self._flat, joints[-1], cue.start):
            return False
        return not self._clause_has("COMPLETED" if cue.kind is Kind.GUESS else "STATED", place[0])

    def _is_in(self, shape: str, cue: Cue, place: Span) -> bool:
        """Whether the cue is shut in a phrase that leaves the value out and says nothing of its truth."""
        for phrase in _shape(shape).finditer(self._flat, max(0, cue.start - _REACH), cue.start + _REACH):
            start, end = phrase.span()
            if start <= cue.start < end:
                is_apart = place[1] <= start or end <= place[0]
                return is_apart and not _shape("ON_TRUTH").search(self._flat, start, end)
        return False

    def _joints_in(self, start: int, end: int) -> list[int]:
        return self._joints[bisect_left(self._joints, start) : bisect_left(self._joints, end)]

    def _clause_has(self, shape: str, offset: int) -> bool:
        joints = self._joints
        index = bisect_right(joints, offset)
        start = joints[index - 1] if index else 0
        end = joints[index] if index < len(joints) else len(self._flat)
        return bool(_shape(shape).search(self._flat, max(start, offset - _REACH), min(end, offset + _REACH)))

    @lazy
    def _joints(self) -> list[int]:
        return [joint.start() for joint in _shape("JOINT").finditer(self._flat)]
