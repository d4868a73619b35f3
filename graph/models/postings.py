from django.db import models
from django.utils.translation import gettext_lazy as _

from graph.models.scoped import Record


class Posting(Record):
    """Where a search term occurs. Its id is a hash of the term, within its base's range, so no word is stored."""

    count = models.BigIntegerField(help_text="How many names, values or passages have held the term.")
    holders = models.TextField(help_text="The newest of them, each followed by a space.")

    class Meta:
        verbose_name, verbose_name_plural = _("posting"), _("postings")

    def __str__(self) -> str:
        return str(self.id)
