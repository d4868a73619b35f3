from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from graph.models import Base, Token


class Webhook(models.Model):
    """A service's way in. It writes with its own token, for one source, and works until that token is revoked."""

    class Service(models.TextChoices):
        GITHUB = "github", "GitHub"
        SLACK = "slack", "Slack"

    base = models.ForeignKey(Base, models.PROTECT, related_name="webhooks", verbose_name=_("base"))
    service = models.CharField(_("service"), max_length=10, choices=Service)
    token = models.OneToOneField(Token, models.PROTECT, editable=False, verbose_name=_("token"))
    # Checking a signature takes the secret itself, so it cannot be hashed as a token's is.
    secret = models.CharField(max_length=500, blank=True, editable=False)

    class Meta:
        verbose_name, verbose_name_plural = _("webhook"), _("webhooks")

    def __str__(self) -> str:
        return f"{self.get_service_display()} → {self.source_key}"

    @property
    def source_key(self) -> str:
        return str(self.token.sources[0])

    @property
    def url(self) -> str:
        return f"{settings.SITE_URL}/api/v1/bases/{self.base.slug}/webhooks/{self.pk}/events"
