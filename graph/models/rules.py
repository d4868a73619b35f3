"""Standing rules. Change them through `governance.rules`."""

from django.db import models
from simple_history.models import HistoricalRecords

from graph.models.observations import Import
from graph.models.scoped import UNCHECKED
from graph.models.setup import Base, Source, Versioned


class Rule(Versioned):
    """A person's word to trust a source or an import or, with neither, to let the weighing settle conflicts."""

    class State(models.TextChoices):
        OFFERED = "offered"
        DECLINED = "declined"
        ACTIVE = "active"
        SUSPENDED = "suspended"
        UNDONE = "undone"

    base = models.ForeignKey(Base, models.PROTECT, related_name="rules")
    source = models.ForeignKey(Source, models.PROTECT, null=True, blank=True, related_name="+")
    imported = models.ForeignKey(Import, models.PROTECT, null=True, blank=True, verbose_name="import", **UNCHECKED)
    predicates = models.JSONField(default=list, help_text="The predicates that it covers, or * for all.")
    prevails = models.BooleanField(default=False, help_text="Its claims win against third parties.")
    state = models.CharField(max_length=10, choices=State)
    entry_id = models.BigIntegerField(null=True, blank=True, help_text="The ledger entry that authorised it.")
    suspended_at = models.BigIntegerField(null=True, blank=True, editable=False, help_text="The id issued then.")
    undos = models.JSONField(default=list, blank=True, editable=False, help_text="Since it was last switched on.")
    # What an offer says for itself.
    card_id = models.BigIntegerField(null=True, blank=True, editable=False)
    agreed = models.PositiveIntegerField(default=0, editable=False)
    disagreed = models.PositiveIntegerField(default=0, editable=False)
    clears = models.PositiveIntegerField(default=0, editable=False)
    history = HistoricalRecords(excluded_fields=["undos", "card_id", "agreed", "disagreed", "clears"])

    class Meta:
        verbose_name = "standing rule"

    def __str__(self) -> str:
        return f"{self.source or self.imported or 'weighing'}: {', '.join(self.predicates)}"

    @property
    def weighs(self) -> bool:
        return not (self.source_id or self.imported_id)

    @property
    def settles_conflicts(self) -> bool:
        return self.weighs or self.prevails
