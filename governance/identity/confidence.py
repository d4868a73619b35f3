"""The confidence gate: whether a verdict is sure enough to apply without a person."""

from governance.identity.precedent import History
from governance.identity.terms import MERGE, UNSURE

BAR, BAR_WITH_HISTORY = 0.85, 0.75


def stopped_by(action: str, confidence: float, type_conflict: bool, history: History) -> str:
    """Why the verdict must wait for a person, or "" if it applies."""
    if action == MERGE and type_conflict:
        return "type_conflict"
    if action != UNSURE and history.is_against(action):
        return "undone_merge" if action == MERGE and history.undone else "history"
    if action != UNSURE and confidence >= (BAR_WITH_HISTORY if history.agrees_with(action) else BAR):
        return ""
    return "confidence"
