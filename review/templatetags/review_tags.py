from contextlib import suppress
from datetime import datetime, time, timedelta

from django import template
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from governance.attention.cards import View
from governance.attention.today import is_in_grace
from governance.explanations import RULES
from governance.rules.wording import describe_rule
from graph.access import bases_of
from graph.models import Role, User
from review.labels import label

register = template.Library()
register.filter(describe_rule)
register.filter(is_in_grace)
register.filter(label)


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
