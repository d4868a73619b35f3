"""Who may do what."""

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import make_password
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from simple_history.models import HistoricalRecords

from graph.models.setup import Base, Versioned


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(email=(username or "").strip().lower())

    def for_email(self, email: str) -> "User":
        """The account with this address. A new one has no password until its owner sets one."""
        return self.get_or_create(email=email.strip().lower(), defaults={"password": make_password(None)})[0]

    def staff_for_email(self, email: str) -> "User":
        user = self.for_email(email)
        user.is_staff = True
        user.save(update_fields=["is_staff"])
        return user


class User(AbstractBaseUser):
    email = models.EmailField(_("email"), unique=True)
    is_staff = models.BooleanField(_("staff"), default=False, help_text=_("Staff create bases and are admins of all."))
    is_active = models.BooleanField(_("active"), default=True)
    language = models.CharField(max_length=10, blank=True, editable=False, help_text="The language of their mail.")

    objects = UserManager()
    USERNAME_FIELD = EMAIL_FIELD = "email"

    class Meta:
        verbose_name, verbose_name_plural = _("user"), _("users")

    # The admin site asks for these. Rights come from roles, which each admin class checks.
    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_active and self.is_staff

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_active and self.is_staff


class Role(models.TextChoices):
    VIEWER = "viewer", _("Viewer")
    EDITOR = "editor", _("Editor")
    ADMIN = "admin", pgettext_lazy("role", "Admin")


class Member(Versioned):
    base = models.ForeignKey(Base, models.PROTECT, related_name="members", verbose_name=_("base"))
    user = models.ForeignKey(User, models.PROTECT, related_name="memberships", verbose_name=_("user"))
    role = models.CharField(_("role"), max_length=10, choices=Role, default=Role.VIEWER)
    owns = models.JSONField(
        _("owns"), default=list, blank=True, help_text=_("Predicates that their word decides, or * for all.")
    )
    handles = models.JSONField(
        _("handles"), default=list, blank=True, help_text=_("Chat ids, other addresses and mailing lists.")
    )
    history = HistoricalRecords()

    class Meta:
        verbose_name, verbose_name_plural = _("member"), _("members")
        constraints = [models.UniqueConstraint(fields=["base", "user"], name="one_membership")]

    def __str__(self) -> str:
        return self.user.email


class Token(models.Model):
    """An agent's, a member's or, with no base, a staff user's credential."""

    digest = models.CharField(max_length=64, unique=True, editable=False)
    base = models.ForeignKey(Base, models.PROTECT, null=True, blank=True, related_name="tokens", verbose_name=_("base"))
    user = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="tokens", verbose_name=_("user"))
    agent = models.CharField(_("agent"), max_length=500, blank=True)
    sources = models.JSONField(_("sources"), default=list, blank=True)
    speaks_for = models.EmailField(_("speaks for"), blank=True)
    reads_pending = models.BooleanField(_("reads pending"), default=False)
    created_at = models.DateTimeField(_("created at"), auto_now_add=True)
    revoked_at = models.DateTimeField(_("revoked at"), null=True, blank=True)

    class Meta:
        verbose_name, verbose_name_plural = _("token"), _("tokens")
        constraints = [
            models.CheckConstraint(
                condition=models.Q(agent="", user__isnull=False)
                | (~models.Q(agent="") & models.Q(user__isnull=True, base__isnull=False)),
                name="token_is_a_persons_or_an_agents",
            )
        ]

    def __str__(self) -> str:
        return self.agent or str(self.user)
