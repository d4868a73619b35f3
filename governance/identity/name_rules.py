"""The verdict on a pair that has no facts to compare."""

from governance.identity.names import Difference, difference
from governance.identity.shapes import NamePair
from governance.identity.terms import KEEP, MERGE, UNSURE
from governance.identity.verdict import Verdict, quoted
from graph.entity_types import PERSON
from graph.phrases import phrase

# Any other difference is left to a person. The confidences are set by judgment, not fitted.
_VERDICTS = {
    Difference.NONE: (MERGE, 0.95),
    Difference.FORM: (MERGE, 0.97),
    Difference.SPELLING: (MERGE, 0.93),
    Difference.DESCRIPTION: (MERGE, 0.88),
    Difference.MAKER: (MERGE, 0.86),
    Difference.NUMBER: (KEEP, 0.97),
    Difference.LIST: (KEEP, 0.97),
    Difference.PHRASE: (KEEP, 0.95),
    Difference.EVERYTHING: (KEEP, 0.95),
    Difference.RIVAL_NUMBERS: (KEEP, 0.95),
    Difference.NAMED_AFTER: (KEEP, 0.92),
    Difference.GENERATION: (KEEP, 0.88),
    Difference.LEGAL_ENTITY: (KEEP, 0.88),
    Difference.QUALIFIER: (KEEP, 0.88),
    Difference.RIVAL_WORDS: (KEEP, 0.87),
    Difference.WORDS_AFTER: (KEEP, 0.85),
}


def verdict_by_names(names: NamePair, family: str) -> Verdict:
    """The identity rules also take their sentences for NUMBER, PHRASE, LIST and one name from here."""
    found = difference(names.one, names.other, family=family)
    action, confidence = _VERDICTS.get(found, (UNSURE, 0.5))
    one = quoted(names.one)
    if family == PERSON and action == MERGE:
        return Verdict(UNSURE, 0.5, phrase("Two people can be named %(name)s, and no fact decides it", name=one))
    if found is Difference.NONE:
        return Verdict(action, confidence, phrase("Both are named %(name)s, and no fact tells them apart", name=one))
    clause = phrase(found.template, one=one, other=quoted(names.other))
    if action == UNSURE:
        return Verdict(action, confidence, phrase("%(names)s, and no fact decides it", names=clause))
    return Verdict(action, confidence, clause)
