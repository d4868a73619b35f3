"""The names that people read in place of codes."""

from django.utils.translation import gettext_lazy as _

from graph.setup import Setup

_LABELS = {
    "claim": _("Claim"),
    "conflict": _("Conflict"),
    "duplicate": _("Duplicate"),
    "cardinality": _("One or many"),
    "rule": _("Standing rule"),
    "active": _("in force"),
    "suspended": _("suspended"),
    "undone": _("undone"),
    "offered": _("on offer"),
    "declined": _("declined"),
    "standing_rule": _("standing rule"),
    "owner": _("owner"),
    "settled": _("settled"),
    "corroborated": _("corroborated"),
    "person": _("person"),
    "agent": _("agent"),
    "machine": _("machine"),
    "merge": _("Merge"),
    "keep": _("Keep apart"),
    "unsure": _("Unsure"),
    "proposed": _("proposed"),
    "applied": _("applied"),
    "accepted": _("accepted"),
    "overridden": _("overridden"),
    "reverted": _("undone"),
    "superseded": _("superseded"),
    "committed": _("committed"),
    "pending": _("waiting"),
    "rejected": _("rejected"),
    "retracted": _("retracted"),
}


def label(code: str) -> str:
    """The name that people read for a kind of card, a rule, a kind of actor, a verdict or a status."""
    return str(_LABELS.get(code, code.replace("_", " ")))


def predicate_choices(setup: Setup) -> list[tuple[str, str]]:
    return sorted((one.name, one.label) for one in setup.predicates.values() if not setup.is_absorbed(one))
