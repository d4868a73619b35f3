"""Sentences that have no matter of their own, and so speak of the sentence beside them."""

from governance.language.chinese import remarks as chinese
from governance.language.english import remarks as english
from governance.language.hedges import Sentence
from governance.language.kinds import Kind
from governance.language.patterns import bilingual

_shape = bilingual(english.SHAPES, chinese.SHAPES)
_LONGEST = 120
# "No." and "Really?" before a statement answer something earlier.
_FRAMING = frozenset((Kind.GUESS, Kind.CONDITION, Kind.PROPOSAL))
_COMMENTING = frozenset((Kind.GUESS, Kind.CONDITION, Kind.REFUTATION))


def afterthought(following: Sentence, kinds: frozenset[Kind]) -> Kind | None:
    """How a sentence takes back the one before it: "I think." or "Or does it?"."""
    flat = following.flat
    if len(flat) > _LONGEST:
        return None
    if _shape("OTHERWISE").match(flat):
        return following.hedge(kinds, (), None) or (Kind.ALTERNATIVE if Kind.ALTERNATIVE in kinds else None)
    if not following.cues:
        return None
    if _shape("AFTERTHOUGHT").fullmatch(flat) or _is_empty(flat):
        return following.hedge(kinds, (), None)
    return following.hedge(kinds & _COMMENTING, (), None) if points_back(following) else None


def forethought(preceding: Sentence, sentence: Sentence, kinds: frozenset[Kind]) -> Kind | None:
    """How a sentence frames the next: "Just a guess." or "Suppose that customs clears it."."""
    flat = preceding.flat
    if _shape("SUPPOSITION").match(flat):
        return Kind.CONDITION if Kind.CONDITION in kinds else None
    if _shape("CONSEQUENCE").match(sentence.flat) or (preceding.cues and len(flat) <= _LONGEST and _is_empty(flat)):
        return preceding.hedge(kinds & _FRAMING, (), None)
    return None


def is_proviso(sentence: Sentence) -> bool:
    """Whether it is a part of the instruction before it, as "Unless it is a hotfix" is."""
    return bool(_shape("PROVISO").fullmatch(sentence.flat))


def points_back(sentence: Sentence) -> bool:
    return bool(_shape("POINTER").match(sentence.flat))


def covers_all(sentence: Sentence) -> bool:
    """Whether it reaches past its neighbours, as "None of this is confirmed" does."""
    return bool(sentence.cues and _shape("EVERYTHING").search(sentence.flat))


def _is_empty(flat: str) -> bool:
    return not any(map(str.isalnum, _shape("EMPTY_WORD").sub("", flat)))
