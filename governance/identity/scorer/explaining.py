"""One clause that names the evidence which weighed most."""

from governance.identity.names import Shape
from governance.identity.scorer.facts import NEAR, Comparison
from governance.identity.scorer.features import Evidence
from governance.identity.shapes import NamePair
from governance.identity.terms import INCOMING, KEEP, MERGE
from governance.identity.verdict import quoted
from graph.phrases import phrase

_NAMES = {
    Shape.IDENTICAL: phrase("The names are the same"),
    Shape.SAME_FORM: phrase("The names differ only in form"),
    Shape.PARTIAL: phrase("One name may be short for the other"),
    Shape.TRANSLITERATION: phrase("The names sound alike"),
    Shape.INCOMPARABLE: phrase("The names cannot be compared"),
    Shape.UNLIKE: phrase("The names have nothing in common"),
}
_NAMED_FACTS = 2


def explain(action: str, names: NamePair, evidence: Evidence) -> str:
    opening, names_agree = _of_names(names, evidence)
    shared, differing = _shared(evidence), _differing(evidence)
    if action == MERGE:
        return _joined(opening, shared or phrase("people have merged such pairs here"), in_accord=names_agree)
    if action == KEEP:
        return _joined(opening, differing or phrase("too little else links them"), in_accord=not names_agree)
    if shared and differing:
        return phrase("%(names)s; %(shared)s, but %(differing)s", names=opening, shared=shared, differing=differing)
    if shared or differing:
        facts = phrase("%(facts)s, which is not enough to decide", facts=shared or differing)
        return _joined(opening, facts, in_accord=names_agree == bool(shared))
    return phrase("%(names)s, and no fact decides it", names=opening)


def _joined(names: str, facts: str, *, in_accord: bool) -> str:
    if in_accord:
        return phrase("%(names)s, and %(facts)s", names=names, facts=facts)
    return phrase("%(names)s, but %(facts)s", names=names, facts=facts)


def same_value(predicate: str, value: str) -> str:
    return phrase("%(predicate)s %(value)s", predicate=spoken(predicate), value=value)


def spoken(predicate: str) -> str:
    return predicate.removeprefix(INCOMING).replace("_", " ")


def _of_names(names: NamePair, evidence: Evidence) -> tuple[str, bool]:
    if names.shape in _NAMES:
        return _NAMES[names.shape], names.shape not in {Shape.INCOMPARABLE, Shape.UNLIKE}
    if evidence.amount("name_numbers_clash"):
        return phrase("The names hold different numbers"), False
    if evidence.amount("name_of_shorter") >= NEAR:
        return phrase("The names are alike"), True
    return phrase("The names differ"), False


def _shared(evidence: Evidence) -> str:
    agreeing = [each for each in evidence.comparisons if each.likeness >= NEAR]
    agreeing.sort(key=lambda each: max(each.rarities, default=each.variety / 2), reverse=True)
    parts = [_agreement(each) for each in agreeing[:_NAMED_FACTS]]
    if evidence.shared_code and not any(evidence.shared_code in each.one.bare for each in agreeing):
        parts.insert(0, phrase("the code %(code)s", code=quoted(evidence.shared_code)))
    if not parts and evidence.amount("rare_fact_words"):
        parts = [phrase("rare words in their facts")]
    if len(parts) > 1:
        return phrase("they share %(one)s and %(other)s", one=parts[0], other=parts[1])
    return phrase("they share %(one)s", one=parts[0]) if parts else ""


def _agreement(each: Comparison) -> str:
    value = quoted(each.one.written, 40)
    if each.predicate.startswith(INCOMING):
        return phrase("a link from %(entity)s (%(predicate)s)", entity=value, predicate=spoken(each.predicate))
    if each.rarities:
        return same_value(each.predicate, value)
    return phrase("a similar %(predicate)s (%(value)s)", predicate=spoken(each.predicate), value=value)


def _differing(evidence: Evidence) -> str:
    differing = [each for each in evidence.comparisons if not (each.rarities or each.is_many)]
    differing.sort(key=lambda each: (each.differs, each.one.bare.isdigit(), each.variety), reverse=True)
    parts = [
        _contrast(each)
        for each in differing[:_NAMED_FACTS]
        if each.likeness < NEAR or each.one.digits != each.other.digits
    ]
    if len(parts) > 1:
        return phrase("they differ in %(one)s and %(other)s", one=parts[0], other=parts[1])
    return phrase("they differ in %(one)s", one=parts[0]) if parts else ""


def _contrast(each: Comparison) -> str:
    one, other = quoted(each.one.written, 40), quoted(each.other.written, 40)
    return phrase("%(predicate)s (%(one)s against %(other)s)", predicate=spoken(each.predicate), one=one, other=other)
