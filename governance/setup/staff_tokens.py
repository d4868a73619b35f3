"""A staff token belongs to no base, so no ledger records its end. Its row keeps the time."""

from django.utils import timezone
from django.utils.translation import gettext as _

from governance.writers import writers_turn
from graph.errors import Forbidden
from graph.models import Token, User


def revoke_staff_token(user: User, token_id: int) -> None:
    if not user.is_staff:
        raise Forbidden(_("Only staff can revoke a staff token."))
    with writers_turn():
        Token.objects.filter(id=token_id, base=None, revoked_at=None).update(revoked_at=timezone.now())
