from django.db import models
from django.utils.translation import gettext_lazy as _

from graph.models import Claim, Entity, Predicate, Record, Rule
from graph.models.scoped import UNCHECKED
from ledger.models import Entry


class Card(Record):
    """One question for a person. Its claims point at it, and it keeps its id when it reopens."""

    class Kind(models.TextChoices):
        CLAIM = "claim"
        CONFLICT = "conflict"
        DUPLICATE = "duplicate"
        CARDINALITY = "cardinality"
        RULE = "rule"

    kind = models.CharField(max_length=12, choices=Kind)
    subject = models.ForeignKey(Entity, models.PROTECT, null=True, blank=True, **UNCHECKED)
    predicate = models.ForeignKey(Predicate, models.PROTECT, null=True, blank=True, **UNCHECKED)
    pair = models.ForeignKey("Pair", models.PROTECT, null=True, blank=True, **UNCHECKED)
    rule = models.ForeignKey(Rule, models.PROTECT, null=True, blank=True, **UNCHECKED)
    value_key = models.CharField(max_length=32, blank=True, help_text="Empty when it is about the whole slot.")
    ends = models.BooleanField(default=False)
    reason = models.CharField(max_length=20, blank=True)
    rank = models.SmallIntegerField(help_text="Lower ranks are shown first.")
    open = models.BooleanField(default=True)
    opened_at = models.DateTimeField()
    answer = models.ForeignKey(Entry, models.PROTECT, null=True, blank=True, **UNCHECKED)

    class Meta:
        verbose_name, verbose_name_plural = _("card"), _("cards")
        constraints = [
            models.UniqueConstraint(fields=["subject", "predicate", "value_key", "kind", "ends"], name="one_card"),
            models.UniqueConstraint(fields=["pair"], condition=models.Q(pair__isnull=False), name="one_duplicate_card"),
            models.UniqueConstraint(
                fields=["predicate"], condition=models.Q(subject=None), name="one_cardinality_card"
            ),
        ]
        indexes = [
            models.Index(fields=["base", "rank", "id"], condition=models.Q(open=True), name="open_cards"),
            models.Index(fields=["predicate", "rank", "id"], condition=models.Q(open=True), name="cards_by_predicate"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} card {self.id}"


class Ruling(Record):
    """A person's decision on one claim, for as long as its ledger entry is not undone."""

    claim = models.ForeignKey(Claim, models.PROTECT, db_constraint=False, related_name="+")
    accepted = models.BooleanField()
    was_fact = models.BooleanField(default=False, help_text="The claim had been committed.")
    teaches = models.BooleanField(default=True, help_text="A bulk answer applies, but teaches nothing.")
    until = models.DateTimeField(null=True, blank=True, help_text="An overruled value stays as history until then.")
    lost = models.BooleanField(default=False, help_text="It was rejected only because another value was chosen.")
    entry = models.ForeignKey(Entry, models.PROTECT, db_constraint=False, related_name="+")

    class Meta:
        verbose_name, verbose_name_plural = _("ruling"), _("rulings")

    def __str__(self) -> str:
        return f"{'accepted' if self.accepted else 'rejected'} claim {self.claim_id}"


class StaleSlot(Record):
    """A slot that must be routed again, left for the worker because the change reached too many."""

    subject = models.ForeignKey(Entity, models.PROTECT, **UNCHECKED)
    predicate = models.ForeignKey(Predicate, models.PROTECT, **UNCHECKED)
    reread = models.BooleanField(default=False, help_text="Its claims are first read again under the new set-up.")

    class Meta:
        verbose_name, verbose_name_plural = _("stale slot"), _("stale slots")

    def __str__(self) -> str:
        return f"slot {self.subject_id}/{self.predicate_id}"
