"""Acronyms and the names that they shorten."""

from collections.abc import Sequence

from governance.identity.names.vocabulary import FUNCTION_WORDS, POSSESSIVE

LONGEST_ACRONYM = 7


def spells(acronym: str, words: Sequence[str]) -> bool:
    """Each word but the little ones gives its first letter or two, in order: DOJ, NYC, SpA, HiFi."""
    if not 2 <= len(acronym) <= LONGEST_ACRONYM or not 2 <= len(words) <= 2 * LONGEST_ACRONYM:
        return False
    spelled = {0}
    for word in words:
        starts = (word[0], word[:2], word) if len(word) <= 4 else (word[0], word[:2])
        reached = {at + len(start) for at in spelled for start in starts if acronym.startswith(start, at)}
        spelled = reached | spelled if word in FUNCTION_WORDS else reached
        if not spelled:
            return False
    return len(acronym) in spelled


def usual_acronyms(words: Sequence[str], legal_form: str) -> set[str]:
    """Without and with "of" (FBI, DOJ), and with the legal form (TSMC)."""
    initials = "".join([word[0] for word in words if word not in FUNCTION_WORDS])
    if not 2 <= len(initials) < LONGEST_ACRONYM:
        return set()
    acronyms = {initials}
    if len(initials) == 2 and len(words) == 3 and POSSESSIVE not in words:
        acronyms.add("".join([word[0] for word in words]))
    if legal_form in ("co", "corp"):
        acronyms.add(initials + "c")
    return acronyms
