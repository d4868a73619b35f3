"""One sentence that names the evidence which weighed most."""

from governance.identity.names import Shape
from governance.identity.scorer.facts import NEAR, Comparison
from governance.identity.scorer.features import Evidence
from governance.identity.shapes import NamePair
from governance.identity.terms import INCOMING, KEEP, MERGE
from governance.identity.verdict import quoted

_NAMES = {
    Shape.IDENTICAL: "The names are the same",
    Shape.SAME_FORM: "The names differ only in form",
    Shape.PARTIAL: "One name may be short for the other",
    Shape.TRANSLITERATION: "The names sound alike",
    Shape.INCOMPARABLE: "The names cannot be compared",
    Shape.UNLIKE: "The names have nothing in common",
}
_NAMED_FACTS = 2


def explain(action: str, names: NamePair, evidence: Evidence) -> str:
    opening, names_agree = _of_names(names, evidence)
    shared, differing = _shared(evidence), _differing(evidence)
    if action == MERGE:
        return f"{opening}, {'and' if names_agree else 'but'} {shared or 'people have merged such pairs here'}."
    if action == KEEP:
        return f"{opening}, {'but' if names_agree else 'and'} {differing or 'too little else links them'}."
    if shared and differing:
        return f"{opening}; {shared}, but {differing}."
    if shared or differing:
        link = "and" if names_agree == bool(shared) else "but"
        return f"{opening}, {link} {shared or differing}, which is not enough to decide."
    return f"{opening}, and no fact decides it."


def spoken(predicate: str) -> str:
    return predicate.removeprefix(INCOMING).replace("_", " ")


def _of_names(names: NamePair, evidence: Evidence) -> tuple[str, bool]:
    if names.shape in _NAMES:
        return _NAMES[names.shape], names.shape not in {Shape.INCOMPARABLE, Shape.UNLIKE}
    if evidence.amount("name_numbers_clash"):
        return "The names hold different numbers", False
    if evidence.amount("name_of_shorter") >= NEAR:
        return "The names are alike", True
    return "The names differ", False


def _shared(evidence: Evidence) -> str:
    agreeing = [each for each in evidence.comparisons if each.likeness >= NEAR]
    agreeing.sort(key=lambda each: max(each.rarities, default=each.variety / 2), reverse=True)
    parts = [_agreement(each) for each in agreeing[:_NAMED_FACTS]]
    if evidence.shared_code and not any(evidence.shared_code in each.one.bare for each in agreeing):
        parts.insert(0, f"the code {quoted(evidence.shared_code)}")
    if not parts and evidence.amount("rare_fact_words"):
        parts = ["rare words in their facts"]
    return f"they share {' and '.join(parts[:_NAMED_FACTS])}" if parts else ""


def _agreement(each: Comparison) -> str:
    value = quoted(each.one.written, 40)
    if each.predicate.startswith(INCOMING):
        return f"a link from {value} ({spoken(each.predicate)})"
    return f"{spoken(each.predicate)} {value}" if each.rarities else f"a similar {spoken(each.predicate)} ({value})"


def _differing(evidence: Evidence) -> str:
    differing = [each for each in evidence.comparisons if not (each.rarities or each.is_many)]
    differing.sort(key=lambda each: (each.differs, each.one.bare.isdigit(), each.variety), reverse=True)
    parts = [
        f"{spoken(each.predicate)} ({quoted(each.one.written, 40)} against {quoted(each.other.written, 40)})"
        for each in differing[:_NAMED_FACTS]
        if each.likeness < NEAR or each.one.digits != each.other.digits
    ]
    return f"they differ in {' and '.join(parts)}" if parts else ""
