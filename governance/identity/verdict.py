"""A judgment before it has met the confidence gate."""

from typing import NamedTuple


class Verdict(NamedTuple):
    action: str
    confidence: float  # that the action is right; for UNSURE, that the likelier answer is
    reason: str
    by: str = "rule"
    barred: bool = False  # an identity rule leaves this pair to a person, however sure the verdict


def quoted(text: str, limit: int = 60) -> str:
    text = " ".join(text.split())
    return f"“{text if len(text) <= limit else text[: limit - 1] + '…'}”"
