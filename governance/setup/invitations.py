"""Links that let a person in. Each works once, because its signature covers the password and the last sign-in."""

from smtplib import SMTPException

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.mail import send_mail
from django.urls import reverse
from django.utils.translation import gettext as _

from governance.change import changing
from governance.rates.limiting import INVITATIONS_BY_MEMBER, INVITATIONS_BY_SENDER
from graph.access import Caller
from graph.errors import Invalid, Unavailable
from graph.languages import in_language_of
from graph.models import Role, User


class _Signer(PasswordResetTokenGenerator):
    def __init__(self, purpose: str) -> None:
        super().__init__()
        self.key_salt = f"ratifact.{purpose}"


invitation_signer, sign_in_signer = _Signer("invitation"), _Signer("sign-in")


def invitation_link(user: User) -> str:
    return settings.SITE_URL + reverse("invitation", args=[user.id, invitation_signer.make_token(user)])


def sign_in_link(user: User) -> str:
    return settings.SITE_URL + reverse("sign-in-link", args=[user.id, sign_in_signer.make_token(user)])


def invite(caller: Caller, email: str) -> str | None:
    """Gives staff the link. An account spans bases, so one base's admin never sees it: it goes to its owner."""
    caller.require(Role.ADMIN)
    if email not in caller.setup.members:
        raise Invalid(_("%s is not a member of this base. Add them first.") % email, "email")
    INVITATIONS_BY_MEMBER.check(caller.setup.id, email)
    INVITATIONS_BY_SENDER.spend(caller.setup.id, caller.actor.name)
    user = User.objects.get(email=email)
    link = invitation_link(user)
    if not caller.is_staff:
        words = {"admin": caller.actor.name, "base": caller.setup.base.name, "link": link}
        with in_language_of(user):
            subject = _("You are invited to Ratifact")
            body = _("%(admin)s has invited you to %(base)s on Ratifact. Set your password here:\n\n%(link)s\n") % words
        try:
            send_mail(subject, body, None, [email])
        except (OSError, SMTPException) as error:
            raise Unavailable(_("The invitation could not be mailed: %s") % error) from error
    # Only now, so that tries while the mail server is down do not use up the allowance.
    INVITATIONS_BY_MEMBER.count(caller.setup.id, email)
    with changing(caller) as change:
        change.record("invite", {"member": email})
    return link if caller.is_staff else None
