from django.db import models
from django.utils.translation import gettext_lazy as _

from graph.models import Record


class Mail(Record):
    to = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    tries = models.IntegerField(default=0)
    next_try = models.DateTimeField()
    sent_at = models.DateTimeField(null=True, blank=True)
    error = models.TextField(blank=True)

    class Meta:
        verbose_name, verbose_name_plural = _("mail"), _("mail")
        indexes = [models.Index(fields=["next_try"], condition=models.Q(sent_at=None), name="unsent_mail")]

    def __str__(self) -> str:
        return self.subject
