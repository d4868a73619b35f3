"""The verdict on a pair that has no facts to compare."""

from governance.identity.names import Shape
from governance.identity.shapes import ONE_NAME, NamePair
from governance.identity.terms import KEEP, MERGE, UNSURE
from governance.identity.verdict import Verdict, quoted
from graph.entity_types import PERSON

_VERDICTS = {
    Shape.IDENTICAL: (MERGE, 0.95, "Both are named {one}, and no fact tells them apart."),
    Shape.SAME_FORM: (MERGE, 0.97, "{one} and {other} differ only by a legal form, an acronym or punctuation."),
    Shape.NUMBER: (KEEP, 0.97, "{one} and {other} differ by a number or a version."),
    Shape.PHRASE: (KEEP, 0.95, "One of {one} and {other} is a phrase that only contains the other."),
    Shape.LIST: (KEEP, 0.97, "One of {one} and {other} is a list, and the other is one of its members."),
    Shape.QUALIFIED: (KEEP, 0.88, "One of {one} and {other} names a tier, a division or a separate legal entity."),
    Shape.UNLIKE: (KEEP, 0.95, "{one} and {other} have nothing in common, and no fact links them."),
    Shape.PARTIAL: (UNSURE, 0.5, "One of {one} and {other} may be short for the other, but no fact confirms it."),
    Shape.TRANSLITERATION: (UNSURE, 0.6, "{one} and {other} sound alike, but no fact confirms that they are one."),
    Shape.INCOMPARABLE: (UNSURE, 0.5, "{one} and {other} are in scripts that cannot be compared."),
    Shape.OTHER: (UNSURE, 0.5, "{one} and {other} are partly alike, and no fact decides it."),
}


def verdict_by_names(names: NamePair, family: str) -> Verdict:
    """The identity rules also take their sentences for NUMBER, PHRASE, LIST and one name from here."""
    if family == PERSON and names.shape in ONE_NAME:
        return Verdict(UNSURE, 0.5, f"Two people can be named {quoted(names.one)}, and no fact decides it.")
    action, confidence, sentence = _VERDICTS[names.shape]
    return Verdict(action, confidence, sentence.format(one=quoted(names.one), other=quoted(names.other)))
