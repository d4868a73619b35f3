"""What has left the graph, and the recalls that follow it. All but an answer's text is ids."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from graph.models.entities import Entity
from graph.models.people import Token
from graph.models.scoped import UNCHECKED, Record


class Departure(Record):
    """An answer or an export. An export stores no facts: it holds those that were believed, and held, at its time."""

    class Kind(models.TextChoices):
        ANSWER = "answer"
        EXPORT = "export"

    kind = models.CharField(max_length=10, choices=Kind)
    at = models.DateTimeField()
    by = models.TextField(help_text="The agent that answered, or whoever took the export.")
    token = models.ForeignKey(Token, models.PROTECT, null=True, blank=True, **UNCHECKED)
    asked = models.JSONField(default=list, blank=True, help_text="The facts that it cited, or the entities exported.")
    text = models.TextField(blank=True)
    erased = models.BooleanField(default=False, help_text="Its text went with an erased observation.")
    format = models.CharField(max_length=10, blank=True)
    whole = models.BooleanField(default=False, help_text="It is an export of the whole base.")

    class Meta:
        verbose_name, verbose_name_plural = _("answer or export"), _("answers and exports")
        indexes = [
            models.Index(fields=["id"], condition=models.Q(whole=True), name="whole_exports"),
            models.Index(fields=["token", "kind", "id"], name="departure_by_token"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"


class Citation(Record):
    """A stored fact that an answer rests on."""

    departure = models.ForeignKey(Departure, models.PROTECT, **UNCHECKED)
    fact_id = models.BigIntegerField(db_index=True)
    subject = models.ForeignKey(Entity, models.PROTECT, **UNCHECKED)
    held_at = models.DateTimeField(help_text="The moment of the fact's time that is nearest to the answer.")

    class Meta:
        verbose_name, verbose_name_plural = _("citation"), _("citations")

    def __str__(self) -> str:
        return f"fact {self.fact_id} in answer {self.departure_id}"


class Naming(Record):
    """An entity in an answer's facts, or one that an export was asked for."""

    departure = models.ForeignKey(Departure, models.PROTECT, db_constraint=False, related_name="+")
    kind = models.CharField(max_length=10, choices=Departure.Kind)
    entity = models.ForeignKey(Entity, models.PROTECT, **UNCHECKED)

    class Meta:
        verbose_name, verbose_name_plural = _("naming"), _("namings")
        indexes = [models.Index(fields=["entity", "kind", "departure"], name="naming_by_entity")]

    def __str__(self) -> str:
        return f"entity {self.entity_id} in {self.kind} {self.departure_id}"


class Fall(Record):
    """A time in which a fact turned out not to hold. It waits for the worker to find who received the fact."""

    fact_id = models.BigIntegerField()
    at = models.DateTimeField()
    start = models.DateTimeField()
    end = models.DateTimeField()
    withdrawn = models.BooleanField(help_text="None of its time is left.")

    class Meta:
        verbose_name, verbose_name_plural = _("fall"), _("falls")

    def __str__(self) -> str:
        return f"fall of fact {self.fact_id}"


class Recall(Record):
    """Tells of all that one stretch of work took from an answer or an export. It is a draft until it has a number."""

    departure = models.ForeignKey(Departure, models.PROTECT, **UNCHECKED)
    token = models.ForeignKey(Token, models.PROTECT, null=True, blank=True, **UNCHECKED)
    number = models.BigIntegerField(null=True, blank=True, help_text="Its place in the order of issue.")
    at = models.DateTimeField()
    fallen = models.BigIntegerField(default=0, help_text="How many of its facts fell.")
    facts = models.JSONField(
        default=list, blank=True, help_text="Some of them: a former fact, and if it was withdrawn."
    )
    partings = models.JSONField(default=list, blank=True, help_text="The two entities of each undone merge.")

    class Meta:
        verbose_name, verbose_name_plural = _("recall"), _("recalls")
        indexes = [
            models.Index(fields=["number"], condition=models.Q(number__isnull=False), name="recall_in_order"),
            models.Index(fields=["id"], condition=models.Q(number=None), name="draft_recalls"),
            models.Index(fields=["token", "number"], name="recall_by_token"),
        ]

    def __str__(self) -> str:
        return f"recall of {self.departure_id}"
