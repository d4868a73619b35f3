"""Whether two claims are two witnesses, or one witness wearing two hats."""

from collections.abc import Iterable

from governance.language.prose import repeats_prose
from governance.routing.terms import Said, Witness


def _had_read(later: Witness, earlier: Witness) -> bool:
    return earlier.said_at <= later.said_at and not later.people.isdisjoint(earlier.readers)


def dependence(one: Said, other: Said) -> str:
    """What ties the two together, or an empty string when they are independent."""
    a, b = one.witness, other.witness
    if a.source == b.source:
        return "same_source"
    if not a.copies.isdisjoint(b.copies):
        return "copied_source"
    if a.source in b.errs_with:
        return "shared_errors"
    if not a.people.isdisjoint(b.people):
        return "same_author"
    if not a.lineage.isdisjoint(b.lineage):
        return "derived"
    if _had_read(a, b) or _had_read(b, a):
        return "audience"
    if one.may_echo or other.may_echo:
        return "reads_pending"
    if repeats_prose(a.text, b.text, apart_from=one.bare + other.bare):
        return "repeated_prose"
    return ""


def tie_between(voice: Iterable[Said], other_voice: list[Said]) -> str:
    """One tie binds two origins: saying it again without the tie makes no new witness."""
    return next((tie for one in voice for other in other_voice if (tie := dependence(one, other))), "")
