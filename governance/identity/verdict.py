"""A judgment before it has met the confidence gate."""

from typing import NamedTuple

from graph.phrases import Phrase, phrase


class Verdict(NamedTuple):
    action: str
    confidence: float  # that the action is right; for UNSURE, that the likelier answer is
    reason: str  # a clause, with no full stop
    by: str = "rule"
    barred: bool = False  # an identity rule leaves this pair to a person, however sure the verdict


def sentence(clause: str) -> Phrase:
    return phrase("%(clause)s.", clause=clause)


def however(reason: str, objection: str) -> Phrase:
    """Adds an objection to a finished reason, within its sentence if `sentence` made it."""
    if isinstance(reason, Phrase) and (clause := reason.words.get("clause")):
        return sentence(phrase("%(reason)s; however, %(objection)s", reason=clause, objection=objection))
    return phrase("%(reason)s However, %(objection)s.", reason=reason, objection=objection)


def but(clause: str, objection: str) -> Phrase:
    return phrase("%(reason)s, but %(objection)s", reason=clause, objection=objection)


def quoted(text: str, limit: int = 60) -> str:
    text = " ".join(text.split())
    return f"“{text if len(text) <= limit else text[: limit - 1] + '…'}”"
