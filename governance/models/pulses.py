from django.db import models
from django.utils.translation import gettext_lazy as _


class Pulse(models.Model):
    """A process's sign of life. One that stops in good order removes its row."""

    class Kind(models.TextChoices):
        WEB = "web"
        WORKER = "worker"
        MODEL_WORKER = "model_worker"
        BEAT = "beat"

    kind = models.CharField(max_length=12, choices=Kind)
    process = models.TextField(help_text="Its machine and process id.")
    at = models.DateTimeField()
    task_at = models.DateTimeField(help_text="When it last began a task or, if it is beat, sent one.")
    marks = models.JSONField(help_text="Digests of the settings that all processes must share.")

    class Meta:
        verbose_name, verbose_name_plural = _("pulse"), _("pulses")
        constraints = [models.UniqueConstraint(fields=["kind", "process"], name="one_pulse")]

    def __str__(self) -> str:
        return f"{self.kind} {self.process}"
