"""Ratified values. They live apart from claims, so that a forgotten filter cannot serve an unratified one."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from graph.models.observations import Statement
from graph.models.scoped import UNCHECKED
from ledger.models import Entry

_OF_AN_ENTITY = models.Q(object__isnull=False)


class Belief(Statement):
    valid_from = models.DateTimeField()
    valid_to = models.DateTimeField(null=True, blank=True)
    rule = models.CharField(max_length=20)
    contested = models.BooleanField(default=False)
    basis = models.JSONField(default=list, help_text="The claims that ratified it.")
    worded_by = models.BigIntegerField(help_text="The claim whose spelling of the value it has.")
    entry = models.ForeignKey(Entry, models.PROTECT, **UNCHECKED)
    believed_from = models.DateTimeField()

    class Meta:
        abstract = True


class Fact(Belief):
    """What is believed now, about any time."""

    class Meta:
        verbose_name, verbose_name_plural = _("fact"), _("facts")
        indexes = [
            models.Index(fields=["subject", "predicate", "value_key"], name="fact_by_slot"),
            models.Index(fields=["predicate", "id"], name="fact_by_predicate"),
            models.Index(fields=["object", "predicate", "subject"], condition=_OF_AN_ENTITY, name="fact_by_object"),
        ]

    @property
    def fact_id(self) -> int:
        return self.id


class FormerFact(Belief):
    """A fact as it was believed before it changed or was withdrawn."""

    fact_id = models.BigIntegerField(db_index=True)
    believed_to = models.DateTimeField()

    class Meta:
        verbose_name, verbose_name_plural = _("former fact"), _("former facts")
        indexes = [
            models.Index(fields=["subject", "predicate", "value_key"], name="former_fact_by_slot"),
            models.Index(fields=["worded_by"], name="former_fact_by_claim"),
            models.Index(
                fields=["object", "predicate", "subject"], condition=_OF_AN_ENTITY, name="former_fact_by_object"
            ),
        ]
