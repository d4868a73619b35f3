"""What is special to a note: it is an instruction, and it is kept word for word."""

from collections.abc import Sequence

from governance.language.chinese import instructions as chinese
from governance.language.cues import Cue
from governance.language.english import instructions as english
from governance.language.kinds import Kind
from governance.language.patterns import bilingual
from governance.language.spans import Span

_shape = bilingual(english.SHAPES, chinese.SHAPES)
# Bounds the text that is searched on each side of a cue or a note.
_REACH = 200
_REVERSALS = frozenset((Kind.REFUTATION, Kind.NEGATION, Kind.CANCELLATION))


def is_meant(cue: Cue, flat: str) -> bool:
    """Whether the author asks, guesses or relays here. In "Never guess a tax id" they do not."""
    start = max(0, cue.start - _REACH)
    if _is_cited(cue, flat) or _shape("RULE_WORD").match(flat, cue.start):
        return False
    if _shape("ALWAYS_DOUBT").match(flat, cue.start):
        return True
    clause = max((gap.end() for gap in _shape("BREAK").finditer(flat, start, cue.start)), default=start)
    if _shape("SUBORDINATE").search(flat, clause, cue.start):
        return False
    if cue.kind is Kind.RELAY:
        return bool(_shape("ATTRIBUTION").match(flat, cue.start)) or not _is_ordered(flat, clause, cue)
    if _shape("DOUBT").match(flat, cue.start):
        return True
    # A weaker doubt is the matter of the order before it, or the reason for the one after it.
    later = _shape("BREAK").search(flat, cue.word_end, cue.word_end + _REACH)
    is_reason = later and _shape("ORDER").search(flat, later.start(), later.end() + _REACH)
    return not (is_reason or _is_ordered(flat, start, cue))


def drops_a_limit(flat: str, cues: Sequence[Cue], kept: Span, *, ends: bool) -> bool:
    """Whether the words of a sentence outside `kept` deny it or set a condition. An ending may rest on a denial."""
    start, end = kept
    dropped = {cue.kind for cue in cues if not start <= cue.start < end}
    if Kind.CONDITION in dropped:
        return True
    if ends:
        return False
    if dropped & _REVERSALS or any(cue.kind is Kind.REPLACEMENT and cue.start < start < cue.reach[1] for cue in cues):
        return True
    before, after = flat[max(0, start - _REACH) : max(0, start)], flat[end : end + _REACH]
    return bool(
        _shape("LIMIT").search(f"{before} {after}")
        or _shape("LIMIT_BEFORE").search(before)
        or _shape("LIMIT_AFTER").match(after)
    )


def _is_ordered(flat: str, start: int, cue: Cue) -> bool:
    """Whether an order begins between `start` and the cue, or with the cue."""
    order = _shape("ORDER").search(flat[start : cue.word_end + _REACH])
    return bool(order and start + order.start() <= cue.start)


def _is_cited(cue: Cue, flat: str) -> bool:
    """In `Never answer "maybe"`, the word is named and not used."""
    opening = flat.rfind('"', 0, cue.start)
    return opening > 0 and flat.count('"', 0, cue.start) % 2 == 1 and '"' in flat[cue.start :]
