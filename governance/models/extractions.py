from django.db import models
from django.utils.translation import gettext_lazy as _

from governance.models.errands import Errand
from graph.models import Base, Observation
from graph.models.scoped import UNCHECKED


class Extraction(Errand):
    """How far a model has read an observation that came without claims. It holds none of the words."""

    class State(models.TextChoices):
        QUEUED = "queued"
        READ = "read"
        SKIPPED = "skipped"

    observation = models.OneToOneField(Observation, models.PROTECT, primary_key=True, db_constraint=False)
    base = models.ForeignKey(Base, models.DO_NOTHING, **UNCHECKED)
    state = models.CharField(max_length=8, choices=State, default=State.QUEUED)
    read_to = models.IntegerField(default=0, help_text="Characters of the text.")
    model = models.TextField(blank=True, help_text="The model that read the latest part.")
    claims = models.IntegerField(default=0, help_text="Claims that were added.")
    dropped = models.IntegerField(default=0, help_text="Claims that were malformed, or not in the text.")

    class Meta:
        verbose_name = _("extraction")
        verbose_name_plural = _("extractions")
        indexes = [models.Index(fields=["base", "state", "due_at"], name="extraction_queue")]

    def __str__(self) -> str:
        return f"extraction {self.observation_id}"
