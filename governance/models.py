from django.db import models

from graph.models import Claim, Entity, Predicate, Record
from graph.models.scoped import UNCHECKED
from ledger.models import Entry


class Card(Record):
    """One question for a person. Its claims point at it, and it keeps its id when it reopens."""

    class Kind(models.TextChoices):
        CLAIM = "claim"
        CONFLICT = "conflict"
        DUPLICATE = "duplicate"
        CARDINALITY = "cardinality"

    kind = models.CharField(max_length=12, choices=Kind)
    subject = models.ForeignKey(Entity, models.PROTECT, null=True, blank=True, **UNCHECKED)
    predicate = models.ForeignKey(Predicate, models.PROTECT, null=True, blank=True, **UNCHECKED)
    pair = models.ForeignKey("Pair", models.PROTECT, null=True, blank=True, **UNCHECKED)
    value_key = models.CharField(max_length=32, blank=True, help_text="Empty when it is about the whole slot.")
    ends = models.BooleanField(default=False)
    reason = models.CharField(max_length=20, blank=True)
    rank = models.SmallIntegerField(help_text="Lower ranks are shown first.")
    open = models.BooleanField(default=True)
    opened_at = models.DateTimeField()
    answer = models.ForeignKey(Entry, models.PROTECT, null=True, blank=True, **UNCHECKED)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["subject", "predicate", "value_key", "kind", "ends"], name="one_card"),
            models.UniqueConstraint(fields=["pair"], condition=models.Q(pair__isnull=False), name="one_duplicate_card"),
            models.UniqueConstraint(
                fields=["predicate"], condition=models.Q(subject=None), name="one_cardinality_card"
            ),
        ]
        indexes = [models.Index(fields=["base", "rank", "id"], condition=models.Q(open=True), name="open_cards")]

    def __str__(self) -> str:
        return f"{self.kind} card {self.id}"


class Ruling(Record):
    """A person's decision on one claim, for as long as its ledger entry is not undone."""

    claim = models.ForeignKey(Claim, models.PROTECT, db_constraint=False, related_name="+")
    accepted = models.BooleanField()
    until = models.DateTimeField(null=True, blank=True, help_text="An overruled value stays as history until then.")
    winner = models.ForeignKey(
        Claim, models.PROTECT, null=True, blank=True, help_text="What was chosen in its place.", **UNCHECKED
    )
    entry = models.ForeignKey(Entry, models.PROTECT, db_constraint=False, related_name="+")

    def __str__(self) -> str:
        return f"{'accepted' if self.accepted else 'rejected'} claim {self.claim_id}"


class StaleSlot(Record):
    """A slot that must be routed again, left for the worker because the change reached too many."""

    subject = models.ForeignKey(Entity, models.PROTECT, **UNCHECKED)
    predicate = models.ForeignKey(Predicate, models.PROTECT, **UNCHECKED)
    reread = models.BooleanField(default=False, help_text="Its claims are first read again under the new set-up.")

    def __str__(self) -> str:
        return f"slot {self.subject_id}/{self.predicate_id}"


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
        constraints = [models.UniqueConstraint(fields=["left", "right"], name="one_pair")]
        # No index on `asked`: PostgreSQL would take it for empty, and read it whole for each entity.
        indexes = [models.Index(fields=["turn"], condition=models.Q(turn__isnull=False), name="pair_queue")]

    def __str__(self) -> str:
        return f"pair {self.left_id}/{self.right_id}"


class AgentDecision(Record):
    """One look of the governor at one pair."""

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
    reason = models.TextField()
    held_by = models.CharField(max_length=20, blank=True, help_text="Why the impact gate held a merge.")
    question = models.TextField(blank=True)
    precedents = models.JSONField(default=list, blank=True)
    trace = models.JSONField(default=list, blank=True)
    calls = models.IntegerField(default=0, help_text="Calls to a model.")
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, blank=True, **UNCHECKED)

    class Meta:
        db_table = "agent_decisions"

    def __str__(self) -> str:
        return f"{self.action}, {self.status}"


class Mail(Record):
    to = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    tries = models.IntegerField(default=0)
    next_try = models.DateTimeField()
    sent_at = models.DateTimeField(null=True, blank=True)
    error = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "mail"
        indexes = [models.Index(fields=["next_try"], condition=models.Q(sent_at=None), name="unsent_mail")]

    def __str__(self) -> str:
        return self.subject
