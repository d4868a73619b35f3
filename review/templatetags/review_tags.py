from contextlib import suppress
from datetime import datetime, time, timedelta

from django import template
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.timesince import timesince
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from governance.attention.cards import View
from governance.attention.today import is_in_grace
from governance.explanations import RULES
from governance.rules.wording import describe_rule
from graph.access import bases_of
from graph.models import Role, User

register = template.Library()
register.filter(describe_rule)
register.filter(is_in_grace)

_LABELS = {
    "claim": gettext_lazy("Claim"),
    "conflict": gettext_lazy("Conflict"),
    "duplicate": gettext_lazy("Duplicate"),
    "cardinality": gettext_lazy("One or many"),
    "rule": gettext_lazy("Standing rule"),
    "active": gettext_lazy("in force"),
    "suspended": gettext_lazy("suspended"),
    "undone": gettext_lazy("undone"),
    "offered": gettext_lazy("on offer"),
    "declined": gettext_lazy("declined"),
    "standing_rule": gettext_lazy("standing rule"),
    "owner": gettext_lazy("owner"),
    "settled": gettext_lazy("settled"),
    "corroborated": gettext_lazy("corroborated"),
    "person": gettext_lazy("person"),
    "agent": gettext_lazy("agent"),
    "machine": gettext_lazy("machine"),
    "merge": gettext_lazy("Merge"),
    "keep": gettext_lazy("Keep apart"),
    "unsure": gettext_lazy("Unsure"),
    "proposed": gettext_lazy("proposed"),
    "applied": gettext_lazy("applied"),
    "accepted": gettext_lazy("accepted"),
    "overridden": gettext_lazy("overridden"),
    "reverted": gettext_lazy("undone"),
    "superseded": gettext_lazy("superseded"),
    "committed": gettext_lazy("committed"),
    "pending": gettext_lazy("waiting"),
    "rejected": gettext_lazy("rejected"),
    "retracted": gettext_lazy("retracted"),
}


@register.filter
def label(code: str) -> str:
    """The name that people read for a kind of card, a rule, a kind of actor, a verdict or a status."""
    return str(_LABELS.get(code, code.replace("_", " ")))


@register.filter
def recommended_label(view: View) -> str:
    return next((option.label for option in view.options if option.id == view.recommended), "")


@register.filter
def percent(share: float) -> str:
    """Rounded down, so that only certainty reads as 100%."""
    return f"{int(round(share * 100, 6))}%"


@register.filter
def rule_explained(rule: str) -> str:
    return _(RULES[rule]) if rule in RULES else ""


@register.filter
def when(moment: datetime) -> str:
    """In the base's time zone. Midnight is how a bare date is stored, so it is shown as one."""
    with suppress(OverflowError):  # The last hours of the year 9999 have no local time in the east.
        moment = timezone.localtime(moment)
    shown = date_format(moment, _("j M Y") if moment.time() == time() else _("j M Y, H:i"))
    return format_html('<time datetime="{}">{}</time>', moment.isoformat(timespec="seconds"), shown)


@register.filter
def age(moment: datetime) -> str:
    return _("just now") if timezone.now() - moment < timedelta(minutes=1) else timesince(moment, depth=1)


@register.filter
def day(moment: datetime | None) -> str:
    """As a date input takes it."""
    with suppress(OverflowError):
        return timezone.localtime(moment).date().isoformat() if moment else ""
    return ""


@register.filter
def administers(user: object) -> bool:
    return isinstance(user, User) and (user.is_staff or bases_of(user, Role.ADMIN).exists())
