"""The first staff account. Only whoever can read the server's own output gets the link that creates it."""

from contextlib import suppress

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core.signing import BadSignature, TimestampSigner
from django.db import connection, transaction
from django.utils.translation import gettext as _

from governance.writers import writers_turn
from graph.errors import NotFound
from graph.models import User


def _signer() -> TimestampSigner:
    return TimestampSigner(salt="ratifact.first-run", sep=".")


def _staff_can_sign_in() -> bool:
    staff = User.objects.filter(is_staff=True, is_active=True)
    return staff.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists()


def first_run_token() -> str | None:
    return None if _staff_can_sign_in() else _signer().sign("staff")


def check_first_run(token: str) -> None:
    with suppress(BadSignature):
        _signer().unsign(token, max_age=settings.PASSWORD_RESET_TIMEOUT)
        if not _staff_can_sign_in():
            return
    raise NotFound(_("This link no longer works"))


def create_first_staff(token: str, email: str, password: str) -> User:
    """An account belongs to no base, so no ledger records it."""
    with writers_turn(), transaction.atomic():
        if connection.vendor == "postgresql":  # There is no row to lock yet, and two requests must not both win.
            with connection.cursor() as cursor:
                cursor.execute(f"LOCK TABLE {User._meta.db_table} IN SHARE ROW EXCLUSIVE MODE")
        check_first_run(token)
        user = User.objects.staff_for_email(email)
        user.is_active = True
        user.set_password(password)
        user.save()
        return user
