from typing import Any

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from governance.models.errands import Errand
from graph.models import Entity, Record
from graph.models.scoped import UNCHECKED
from graph.phrases import spoken
from ledger.models import Entry


class Pair(Record):
    """Two entities that may be one, the older on the left."""

    left = models.ForeignKey(Entity, models.PROTECT, **UNCHECKED)
    right = models.ForeignKey(Entity, models.PROTECT, db_constraint=False, related_name="+")
    turn = models.BigIntegerField(
        null=True, blank=True, help_text="Its place in the governor's queue, while it is in it."
    )
    asked = models.BooleanField(default=False, help_text="Its card is open.")
    for_people = models.BooleanField(default=False, help_text="An undo reopened it, so the governor leaves it alone.")
    seen = models.CharField(max_length=32, blank=True, help_text="A digest of its sides when it was last judged.")
    decision_id = models.BigIntegerField(null=True, blank=True)

    class Meta:
        verbose_name, verbose_name_plural = _("pair"), _("pairs")
        constraints = [models.UniqueConstraint(fields=["left", "right"], name="one_pair")]
        # No index on `asked`: PostgreSQL would take it for empty, and read it whole for each entity.
        indexes = [models.Index(fields=["turn"], condition=models.Q(turn__isnull=False), name="pair_queue")]

    def __str__(self) -> str:
        return f"pair {self.left_id}/{self.right_id}"


class AgentDecision(Record, Errand):
    """One look of the governor at one pair. While it is proposed, it is also the model's errand on that pair."""

    class Stage(models.TextChoices):
        BATCH = "batch"
        SECOND_LOOK = "second_look"
        EXAM = "exam", "Batch, once a model has passed the exam"

    class Status(models.TextChoices):
        PROPOSED = "proposed"
        APPLIED = "applied"
        ACCEPTED = "accepted"
        OVERRIDDEN = "overridden"
        REVERTED = "reverted"
        SUPERSEDED = "superseded"

    pair = models.ForeignKey(Pair, models.PROTECT, **UNCHECKED)
    at = models.DateTimeField()
    action = models.CharField(max_length=10, choices=[(action, action) for action in ("merge", "keep", "unsure")])
    status = models.CharField(max_length=12, choices=Status)
    confidence = models.FloatField()
    judged_by = models.TextField(help_text="Precedent, rule, scorer, or the model's name.")
    stage = models.CharField(max_length=12, choices=Stage, blank=True, help_text="What a model would do with it next.")
    wording = models.JSONField(help_text="Its reason, as a phrase for any language.")
    held_by = models.CharField(max_length=20, blank=True, help_text="Why the impact gate held a merge.")
    question = models.JSONField(default=str, blank=True, help_text="What it asked people, as a phrase.")
    precedents = models.JSONField(default=list, blank=True)
    trace = models.JSONField(default=list, blank=True)
    calls = models.IntegerField(default=0, help_text="Calls to a model.")
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, blank=True, **UNCHECKED)

    class Meta:
        verbose_name, verbose_name_plural = _("agent decision"), _("agent decisions")
        db_table = "agent_decisions"
        indexes = [
            models.Index(fields=["base", "stage", "due_at"], condition=models.Q(status="proposed"), name="model_queue"),
            models.Index(fields=["base", "status", "action", "id"], name="decisions_by_status"),
            models.Index(fields=["pair"], name="decisions_by_pair"),
            models.Index(fields=["id"], condition=models.Q(calls__gt=0), name="decisions_of_models"),
        ]

    def __str__(self) -> str:
        return f"{self.action}, {self.status}"

    @property
    def reason(self) -> str:
        return spoken(self.wording, gettext)

    @property
    def asked(self) -> str:
        return spoken(self.question, gettext)

    @property
    def steps(self) -> list[dict[str, Any]]:
        """The trace, with its reasons in the reader's language."""
        return [step | {"reason": spoken(step["reason"], gettext)} if "reason" in step else step for step in self.trace]

    @property
    def has_own_question(self) -> bool:
        """A second look wrote it."""
        return any(step["step"] == "question" for step in self.trace)
