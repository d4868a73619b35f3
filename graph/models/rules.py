"""Standing rules. Change them through `governance.rules`."""

from django.db import models
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from graph.models.observations import Import
from graph.models.scoped import UNCHECKED
from graph.models.setup import Base, Source, Versioned


class Rule(Versioned):
    """A person's word to trust a source or an import or, with neither, to let the weighing settle conflicts."""

    class State(models.TextChoices):
        OFFERED = "offered", _("Offered")
        DECLINED = "declined", _("Declined")
        ACTIVE = "active", _("Active")
        SUSPENDED = "suspended", _("Suspended")
        UNDONE = "undone", _("Undone")

    base = models.ForeignKey(Base, models.PROTECT, related_name="rules", verbose_name=_("base"))
    source = models.ForeignKey(
        Source, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("source")
    )
    imported = models.ForeignKey(Import, models.PROTECT, null=True, blank=True, verbose_name=_("import"), **UNCHECKED)
    predicates = models.JSONField(
        _("predicates"), default=list, help_text=_("The predicates that it covers, or * for all.")
    )
    prevails = models.BooleanField(_("prevails"), default=False, help_text=_("Its claims win against third parties."))
    state = models.CharField(_("state"), max_length=10, choices=State)
    entry_id = models.BigIntegerField(
        _("entry id"), null=True, blank=True, help_text=_("The ledger entry that authorised it.")
    )
    suspended_at = models.BigIntegerField(null=True, blank=True, editable=False, help_text="The id issued then.")
    undos = models.JSONField(default=list, blank=True, editable=False, help_text="Since it was last switched on.")
    # What an offer says for itself.
    card_id = models.BigIntegerField(null=True, blank=True, editable=False)
    agreed = models.PositiveIntegerField(default=0, editable=False)
    disagreed = models.PositiveIntegerField(default=0, editable=False)
    clears = models.PositiveIntegerField(default=0, editable=False)
    history = HistoricalRecords(excluded_fields=["undos", "card_id", "agreed", "disagreed", "clears"])

    class Meta:
        verbose_name, verbose_name_plural = _("standing rule"), _("standing rules")

    def __str__(self) -> str:
        return f"{self.source or self.imported or 'weighing'}: {', '.join(self.predicates)}"

    @property
    def weighs(self) -> bool:
        return not (self.source_id or self.imported_id)

    @property
    def settles_conflicts(self) -> bool:
        return self.weighs or self.prevails
