"""Tells the steps of one of the governor's looks in plain words."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext


def tell_step(step: dict[str, Any]) -> str:
    if "found" in step:
        return _found(step["found"])
    if "verdict" in step:
        return f"{_verdict(step['step'], step['verdict'])} {step['reason']}"
    if step["step"] == "confidence_gate":
        return _("The verdict passed the confidence gate.") if step["passed"] else _stopped(step["stopped_by"])
    if step["step"] == "impact_gate":
        return _("The impact gate held the merge for a person, because an undo could not take all of it back.")
    return str(step["step"]).replace("_", " ").capitalize() + "."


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
    }.get(by or "", _("Left it to a person, because it was not sure enough."))
