from django.db import models
from django.utils.translation import gettext_lazy as _

from graph.models.entities import Entity
from graph.models.scoped import UNCHECKED, Record
from graph.text import INDEX_KEY_LENGTH
from ledger.models import Entry

# What people did: their own judgments, and their undoing of any merge.
PRECEDENT = models.Q(by_person=True, teaches=True) | models.Q(undone_at__isnull=False)


class Judgment(Record):
    """A merge, or a person's "keep apart", on the two entities that were judged. Clusters derive from the merges."""

    left = models.ForeignKey(Entity, models.PROTECT, db_constraint=False, related_name="+")
    right = models.ForeignKey(Entity, models.PROTECT, db_constraint=False, related_name="+")
    same = models.BooleanField()
    by_person = models.BooleanField()
    teaches = models.BooleanField(default=True, help_text="A bulk answer applies, but is no precedent.")
    entry = models.ForeignKey(Entry, models.PROTECT, **UNCHECKED)
    undone_at = models.DateTimeField(null=True, blank=True, help_text="An undone merge bars automatic rejoining.")
    undone_by = models.ForeignKey(Entry, models.PROTECT, null=True, blank=True, **UNCHECKED)

    class Meta:
        verbose_name, verbose_name_plural = _("judgment"), _("judgments")
        indexes = [models.Index(fields=["id"], condition=PRECEDENT, name="precedent")]

    def __str__(self) -> str:
        return f"{self.left_id} {'=' if self.same else '≠'} {self.right_id}"

    @property
    def joins(self) -> bool:
        return self.same and not self.undone_at


class Term(Record):
    """One key under which an entity is found as a possible duplicate."""

    key = models.CharField(max_length=INDEX_KEY_LENGTH)
    entity = models.ForeignKey(Entity, models.PROTECT, **UNCHECKED)

    class Meta:
        verbose_name, verbose_name_plural = _("term"), _("terms")
        indexes = [models.Index(fields=["key", "entity"], name="term_holders")]

    def __str__(self) -> str:
        return self.key
