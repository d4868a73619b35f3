"""One plain sentence for each rule and reason."""

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from governance.routing.terms import COMMITTED, REJECTED, RETRACTED, SUPERSEDED

RULES = {
    "owner": _("The owner of this predicate said it."),
    "settled": _("The system of record for this predicate reported it."),
    "corroborated": _("Two independent origins agree."),
    "standing_rule": _("A standing rule covers it."),
    "person": _("An editor accepted it."),
}
REASONS = {
    "uncorroborated": _("Only one origin says this, and it does not decide this predicate."),
    "not_independent": _("The reports that agree are not independent of each other."),
    "inferred": _("An agent or a model concluded this, so it is no evidence."),
    "unrecorded": _("Its source keeps no record that could be checked."),
    "unsupported_quote": _("The quote is not in the text, or names another date or number."),
    "hedged": _("The sentence is a question, a guess, a condition, a proposal or a denial."),
    "unreadable": _("The value cannot be read as the type that its predicate was later given."),
    "contradiction": _("Different values are claimed for the same time."),
    "corrects_record": _("A claim disagrees with the system of record."),
    "rejected_before": _("An editor rejected this value before."),
}
_CAUSES = {
    "same_source": _("The reports that agree come from one source."),
    "same_author": _("The reports that agree may have one author."),
    "copied_source": _("The sources that agree are declared to copy each other, or a third."),
    "shared_errors": _("The sources that agree have made the same errors, so they count as one."),
    "derived": _("The reports that agree derive from one message."),
    "audience": _("The later author could have read the earlier message."),
    "reads_pending": _("An agent that agrees can read pending claims, so it may be an echo."),
    "repeated_prose": _("One report repeats the other's words."),
    "agrees": _("It agrees with a fact, but is not evidence for it."),
    "outweighed": _("A standing rule let another value win."),
    "revised": _("A revision has taken the place of its observation."),
}
_STATUSES = {
    SUPERSEDED: _("A later statement has taken its place."),
    REJECTED: _("An editor rejected it."),
    RETRACTED: _("Its observation was retracted."),
}


def explain(status: str, rule: str = "", reason: str = "", cause: str = "") -> str:
    if status == COMMITTED:
        return gettext(RULES[rule])
    return gettext(_CAUSES.get(cause) or REASONS.get(reason) or _STATUSES[status])
