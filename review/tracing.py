"""Tells the steps of one of the governor's looks in plain words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from governance.adjudication.traces import Step, traces_with_words
from governance.models import AgentDecision


def tell_trace(decision: AgentDecision) -> list[Step]:
    """Each step with its `sentence`, and with the words of any `results`."""
    return [step | {"sentence": _tell(step, decision)} for step in traces_with_words([decision])[decision.id]]


def _tell(step: Step, decision: AgentDecision) -> str:
    if "found" in step:
        return _found(step["found"])
    if "model" in step:
        return f"{_models_verdict(step)} {step['reason']}"
    if "tool" in step:
        looked = _lookup(step["tool"], step["arguments"], decision)
        return looked if step["results"] else _("%(lookup)s Nothing was found.") % {"lookup": looked}
    if "verdict" in step:
        return f"{_verdict(step['step'], step['verdict'])} {step['reason']}"
    if step["step"] == "confidence_gate":
        return _("The verdict passed the confidence gate.") if step["passed"] else _stopped(step["stopped_by"])
    return {
        "impact_gate": _("The impact gate held the merge for a person, because an undo could not take all of it back."),
        "invalid_lookup": _("The model asked for a lookup that does not exist."),
        "settling_sentence": _("The model cited this as what settled it:"),
        "question": _("The model asked: %(question)s") % {"question": decision.asked},
    }[step["step"]]


def _models_verdict(step: Step) -> str:
    sentences = {
        ("batch", "merge"): _("At a first look, %(model)s judged them the same."),
        ("batch", "keep"): _("At a first look, %(model)s judged them different."),
        ("batch", "unsure"): _("At a first look, %(model)s could not tell."),
        ("second_look", "merge"): _("At a second look, %(model)s judged them the same."),
        ("second_look", "keep"): _("At a second look, %(model)s judged them different."),
        ("second_look", "unsure"): _("At a second look, %(model)s could not tell."),
    }
    return sentences[step["step"], step["verdict"]] % step


def _lookup(tool: str, arguments: dict[str, str], decision: AgentDecision) -> str:
    if tool == "consequences":
        return _("Looked up what a merge would do.")
    if not arguments:
        return _("Made a lookup, whose terms were erased.")
    if tool == "decisions":
        return _("Searched people’s decisions for “%(text)s”.") % arguments
    sentences = {
        "facts": _("Looked up the facts of “%(name)s”."),
        "passages": _("Looked up the passages behind “%(name)s”."),
        "namesakes": _("Looked up the namesakes of “%(name)s”."),
    }
    return sentences[tool] % {"name": getattr(decision.pair, arguments["side"]).name}


def _found(count: int) -> str:
    if not count:
        return _("Read the ledger, and found no decision by a person that bears on this pair.")
    words = ngettext(
        "Read the ledger, and found %s decision by a person that bears on this pair.",
        "Read the ledger, and found %s decisions by people that bear on this pair.",
        count,
    )
    return words % count


def _verdict(by: str, action: str) -> str:
    judge = {"precedent": _("precedent"), "rule": _("the identity rules"), "scorer": _("names, facts and neighbours")}
    verdict = {"merge": _("Judged them the same, by %s."), "keep": _("Judged them different, by %s.")}
    return verdict.get(action, _("Could not tell by %s.")) % judge.get(by, by)


def _stopped(by: str | None) -> str:
    return {
        "type_conflict": _("Left it to a person, because their types exclude each other."),
        "undone_merge": _("Left it to a person, because a merge of one of these names was undone."),
        "history": _("Left it to a person, because people’s earlier decisions speak against the verdict."),
        "rule": _("Left it to a person, because an identity rule forbids settling it automatically."),
        "rival": _("Did not apply the verdict, because another entity fits about as well."),
        "evidence": _("Did not apply the verdict, because no fact or passage bears it out."),
        "inconsistent": _("Did not apply the verdict, because the model contradicted itself on related pairs."),
        "no_sentence": _("Left it to a person, because the model cited no sentence that it had been shown."),
        "exam": _("Left it to a person, because the model has not passed the exam."),
    }.get(by or "", _("Left it to a person, because it was not sure enough."))
