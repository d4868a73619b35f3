"""Mail is a row, written with the change that causes it and retried until it leaves."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from django.core.mail import get_connection, send_mail
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from governance.bell import ring
from governance.change import Change
from governance.models import Mail
from governance.writers import writers_turn
from graph.languages import in_language_of
from graph.models import Role, User

LEASE, FIRST_WAIT, LONGEST_WAIT = timedelta(minutes=2), timedelta(seconds=5), timedelta(minutes=10)
logger = logging.getLogger(__name__)


def mail_editors(change: Change, compose: Callable[[], tuple[str, str]]) -> None:
    """One message each, so that a bad address holds up nobody else. `compose` gives the subject and the body."""
    editors = [member.user_id for member in change.setup.members.values() if member.role != Role.VIEWER]
    # Read afresh: the cached set-up does not notice a change of language.
    for user in User.objects.filter(id__in=editors, is_active=True).order_by("id"):
        with in_language_of(user):
            subject, body = map(str, compose())
        change.new(Mail, to=user.email, subject=" ".join(subject.split()), body=body, next_try=change.now)
    transaction.on_commit(lambda: ring("send_mail"))


def due_mail() -> QuerySet[Mail]:
    return Mail.objects.filter(sent_at=None, next_try__lte=timezone.now())


def send_next() -> bool:
    """Says whether a message was due. It is marked only after it left, so a crash can repeat it but not lose it."""
    if (mail := due_mail().order_by("next_try").first()) is None:
        return False
    with writers_turn():
        if not due_mail().filter(id=mail.id).update(next_try=timezone.now() + LEASE):
            return True
    server, this_one = get_connection(), Mail.objects.filter(id=mail.id)
    # A server that cannot be reached fails all that is due, so a worker waits for it once, and not once a message.
    affected = this_one | due_mail()
    try:
        server.open()
        affected = this_one
        send_mail(mail.subject, mail.body, None, [mail.to], connection=server)
        outcome: dict[str, object] = {"sent_at": timezone.now(), "error": ""}
    except (OSError, ValueError) as error:
        logger.warning("Mail did not leave, and will be tried again.", exc_info=True, extra={"mail_id": mail.id})
        wait = min(FIRST_WAIT * 2 ** min(mail.tries, 10), LONGEST_WAIT)
        outcome = {"next_try": timezone.now() + wait, "error": repr(error)}
    with writers_turn():
        affected.update(tries=F("tries") + 1, **outcome)
    with suppress(OSError):
        server.close()
    return True
