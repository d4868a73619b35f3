"""The daily email, which lists Today."""

from datetime import datetime, time, timedelta
from functools import partial

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from governance.attention.cards import View, view_cards
from governance.attention.today import count_open, todays_cards
from governance.change import GATE, Change, locked
from governance.links import review_link
from governance.mail import mail_editors
from graph.models import Base

MORNING = time(8)


def send_digests() -> None:
    """Each base gets one, at its own morning or as soon after it as this runs."""
    due = Base.objects.filter(Q(next_digest=None) | Q(next_digest__lte=timezone.now()))
    for base_id in due.values_list("pk", flat=True):
        with locked(base_id, GATE) as change:
            is_due = change.base.next_digest and change.base.next_digest <= change.now
            if is_due and (cards := todays_cards(base_id)):
                mail_editors(change, partial(_digest, change, view_cards(change.setup, cards)))
            local = change.now.astimezone(change.setup.zone)
            day = local.date() + timedelta(days=local.time() >= MORNING)
            Base.objects.filter(pk=base_id).update(next_digest=datetime.combine(day, MORNING, change.setup.zone))


def _digest(change: Change, views: list[View]) -> tuple[str, str]:
    words = {
        "base": change.base.name,
        "count": len(views),
        "questions": "\n".join("- " + " ".join(view.question.split()) for view in views),
        "others": count_open(change.setup.id).total() - len(views),
        "link": review_link(change.base),
    }
    subject = ngettext("%(count)s question today in %(base)s", "%(count)s questions today in %(base)s", len(views))
    body = _("%(questions)s\n\nAnswer them in Review: %(link)s\n\nOther cards, which can wait: %(others)s\n")
    return subject % words, body % words
