from django.db import models
from django.utils import timezone
from django.utils.translation import gettext

from graph.phrases import spoken


class Errand(models.Model):
    """A row of work for a model. `governance.endpoint.leases` hands it to one worker at a time."""

    due_at = models.DateTimeField(default=timezone.now, help_text="No worker takes it before then.")
    lease = models.CharField(max_length=16, blank=True, help_text="Set while a worker has it.")
    tries = models.IntegerField(default=0, help_text="How often the model gave no usable reply on it.")
    problem = models.JSONField(default=str, blank=True, help_text="What went wrong at the last try, as a phrase.")

    class Meta:
        abstract = True

    @property
    def last_problem(self) -> str:
        return spoken(self.problem, gettext)
