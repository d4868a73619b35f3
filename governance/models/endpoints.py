"""What is known of the model: its exam, what each base has spent on it, and whether it answers."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from governance.models.errands import Errand
from graph.models import Base
from graph.phrases import spoken


class Exam(Errand):
    """It holds for every base, as long as the model's name and endpoint stay the same."""

    model = models.TextField()
    endpoint = models.TextField()
    passed = models.BooleanField(null=True, blank=True, help_text="Empty until the model has answered.")
    mistakes = models.JSONField(default=list, blank=True, help_text="As phrases.")
    taken_at = models.DateTimeField(null=True, blank=True)
    base = models.ForeignKey(Base, models.PROTECT, null=True, blank=True, help_text="Whose budget paid for it.")

    class Meta:
        verbose_name, verbose_name_plural = _("exam"), _("exams")
        constraints = [models.UniqueConstraint(fields=["model", "endpoint"], name="one_exam")]

    def __str__(self) -> str:
        return self.model

    @property
    def findings(self) -> list[str]:
        return [spoken(mistake, gettext) for mistake in self.mistakes]


class ModelDay(models.Model):
    """Tries are counted before they are made, so a failed one counts too."""

    base = models.ForeignKey(Base, models.PROTECT, db_index=False)
    day = models.DateField(help_text="In the base's time zone.")
    model_calls = models.PositiveIntegerField(default=0, help_text="The exam, batches and second looks.")
    second_look_calls = models.PositiveIntegerField(default=0)
    extraction_calls = models.PositiveIntegerField(default=0)
    input_tokens = models.PositiveBigIntegerField(default=0)
    output_tokens = models.PositiveBigIntegerField(default=0)

    class Meta:
        verbose_name, verbose_name_plural = _("model day"), _("model days")
        constraints = [models.UniqueConstraint(fields=["base", "day"], name="one_model_day")]

    def __str__(self) -> str:
        return str(self.day)


class ModelOutage(models.Model):
    """It lasts from a failed call until the next that succeeds."""

    base = models.OneToOneField(Base, models.PROTECT)
    since = models.DateTimeField(default=timezone.now)
    failures = models.IntegerField(default=0)
    retry_at = models.DateTimeField(default=timezone.now, help_text="The base makes no call before then.")
    problem = models.JSONField(default=str, help_text="As a phrase.")

    class Meta:
        verbose_name, verbose_name_plural = _("model outage"), _("model outages")

    def __str__(self) -> str:
        return spoken(self.problem, gettext)
