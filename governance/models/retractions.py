from django.db import models
from django.utils.translation import gettext_lazy as _

from graph.models import Claim, Observation, Record
from graph.models.scoped import UNCHECKED, id_range
from ledger.models import Entry


class Retraction(Record):
    """Covers what its target wrote before it, and nothing that comes later."""

    class Kind(models.TextChoices):
        OBSERVATION = "observation"
        IMPORT = "import"
        SOURCE = "source"
        TOKEN = "token"

    kind = models.CharField(max_length=12, choices=Kind)
    target_id = models.BigIntegerField()
    name = models.TextField()
    entry = models.ForeignKey(Entry, models.PROTECT, **UNCHECKED)
    undone = models.BooleanField(default=False)
    # The job that it, or its undo, left for the worker: stale slots with consecutive ids.
    first_slot = models.BigIntegerField(default=0)
    slots = models.IntegerField(default=0)

    class Meta:
        verbose_name, verbose_name_plural = _("retraction"), _("retractions")

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"

    def observations(self) -> models.QuerySet[Observation]:
        return Observation.objects.filter(self._earlier(), **{_COLUMNS[self.kind]: self.target_id})

    def claims(self) -> models.QuerySet[Claim]:
        """A token may also have added claims to another's observation."""
        covered = models.Q(**{f"observation__{_COLUMNS[self.kind]}": self.target_id})
        added = models.Q(token=self.target_id) if self.kind == self.Kind.TOKEN else models.Q()
        return Claim.objects.filter(self._earlier(), covered | added)

    def marked(self, entry_id: int | None) -> tuple[models.QuerySet[Observation], models.QuerySet[Claim]]:
        """What it covers that was retracted by this entry or, with None, that still stands."""
        return self.observations().filter(retracted_by=entry_id), self.claims().filter(retracted_by=entry_id)

    def _earlier(self) -> models.Q:
        first, last = id_range(self.base_id)
        # Only a token has no index. Given the base's whole range, a planner may prefer it to the target's index.
        within = models.Q(id__gte=first) if self.kind == self.Kind.TOKEN else models.Q()
        return within & models.Q(id__lte=self.entry_id or last)


_COLUMNS = {"observation": "id", "import": "imported_id", "source": "source_id", "token": "token_id"}
