from django.db import models
from django.utils.translation import gettext_lazy as _


class RateWindow(models.Model):
    """How often something was tried lately. It belongs to no base, and may be lost without harm."""

    key = models.CharField(_("key"), max_length=200, unique=True)
    count = models.IntegerField(_("count"), default=0)
    ends_at = models.DateTimeField(_("ends at"), db_index=True)

    class Meta:
        verbose_name, verbose_name_plural = _("rate window"), _("rate windows")

    def __str__(self) -> str:
        return self.key
