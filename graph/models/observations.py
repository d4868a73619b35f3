"""What was said, and what was made of it."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from graph.models.entities import Entity
from graph.models.people import Token
from graph.models.scoped import UNCHECKED, Record
from graph.models.setup import Predicate, Source, ValueKind
from graph.text import INDEX_KEY_LENGTH, fold, index_key
from ledger.models import Entry


class Import(Record):
    name = models.TextField()
    started_at = models.DateTimeField()

    class Meta:
        verbose_name, verbose_name_plural = _("import"), _("imports")

    def __str__(self) -> str:
        return self.name


class Observation(Record):
    source = models.ForeignKey(Source, models.PROTECT, **UNCHECKED)
    ref = models.CharField(max_length=500)
    author = models.CharField(max_length=500, blank=True)
    unverified = models.BooleanField(default=False, help_text="Its source does not vouch for this author.")
    audience = models.JSONField(default=list, blank=True)
    said_at = models.DateTimeField()
    text = models.TextField(blank=True)
    recorded_at = models.DateTimeField()
    token = models.ForeignKey(Token, models.PROTECT, null=True, blank=True, **UNCHECKED)
    imported = models.ForeignKey(Import, models.PROTECT, null=True, blank=True, **UNCHECKED)
    address = models.CharField(max_length=INDEX_KEY_LENGTH)
    content_digest = models.CharField(max_length=32)
    derived = models.BooleanField(default=False, help_text="It names observations that it derives from.")
    revising = models.BooleanField(default=False)
    replaced = models.BooleanField(default=False, help_text="A revision has taken its place.")
    retracted_by = models.BigIntegerField(null=True, blank=True, help_text="The ledger entry that retracted it.")
    erased_by = models.BigIntegerField(null=True, blank=True, help_text="The ledger entry that erased its words.")
    interpreted = models.BooleanField(default=True)

    class Meta:
        verbose_name, verbose_name_plural = _("observation"), _("observations")
        constraints = [models.UniqueConstraint(fields=["address"], name="one_observation_per_ref")]
        indexes = [
            models.Index(fields=["id"], condition=models.Q(interpreted=False), name="uninterpreted"),
            models.Index(fields=["source"], name="observation_by_source"),
            models.Index(fields=["imported"], condition=models.Q(imported__isnull=False), name="observation_by_import"),
        ]

    def __str__(self) -> str:
        return self.ref

    @staticmethod
    def address_of(base_id: int, source_key: str, ref: str) -> str:
        """Names an observation whether or not it, or even its source, has arrived."""
        return index_key(base_id, fold(source_key), ref)


class Link(Record):
    """One observation derives from, or revises, another."""

    observation = models.ForeignKey(Observation, models.PROTECT, db_constraint=False, related_name="links")
    revises = models.BooleanField(default=False)
    source_key = models.CharField(max_length=500)
    ref = models.CharField(max_length=500)
    child = models.CharField(max_length=INDEX_KEY_LENGTH)
    parent = models.CharField(max_length=INDEX_KEY_LENGTH)

    class Meta:
        verbose_name, verbose_name_plural = _("link"), _("links")
        indexes = [
            models.Index(fields=["child"], name="link_by_child"),
            models.Index(fields=["parent"], name="link_by_parent"),
        ]

    def __str__(self) -> str:
        return f"{'revises' if self.revises else 'derives from'} {self.source_key} {self.ref}"


class Statement(Record):
    """A subject, a predicate and a value: what a claim and a fact have in common."""

    subject = models.ForeignKey(Entity, models.PROTECT, **UNCHECKED)
    predicate = models.ForeignKey(Predicate, models.PROTECT, **UNCHECKED)
    kind = models.CharField(max_length=10, choices=ValueKind)
    value = models.TextField(help_text="Text as written, a name, or the canonical form of any other kind.")
    object = models.ForeignKey(Entity, models.PROTECT, null=True, blank=True, **UNCHECKED)
    value_key = models.CharField(max_length=32, help_text="Equal values have equal keys.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.value[:80]


class Claim(Statement):
    class Status(models.TextChoices):
        COMMITTED = "committed"
        PENDING = "pending"
        CONFLICT = "conflict"
        REJECTED = "rejected"
        SUPERSEDED = "superseded"
        RETRACTED = "retracted"

    class Tier(models.IntegerChoices):
        """What routing needs it for. A long history is abridged, so that a write does not load all of it."""

        WHOLE = 0, "part of a history that is loaded whole"
        KEPT = 1, "kept in an abridged history"
        PRECEDENT = 2, "needed for the decision on it"
        ARCHIVED = 3, "needed only when the past changes"
        GONE = 4, "revised away or retracted"
        REPEAT = 5, "needed only when the claims that it repeats are affected"

    observation = models.ForeignKey(Observation, models.PROTECT, db_constraint=False, related_name="claims")
    token = models.ForeignKey(Token, models.PROTECT, null=True, blank=True, **UNCHECKED)
    valid_from = models.DateTimeField(null=True, blank=True)
    valid_to = models.DateTimeField(null=True, blank=True)
    ends = models.BooleanField(default=False)
    # Offsets into the observation's text, so that the words live in one place.
    quote_start = models.IntegerField(null=True, blank=True)
    quote_end = models.IntegerField(null=True, blank=True)
    stray_quote = models.TextField(blank=True, help_text="A quote that the text does not hold.")

    # Stamped on arrival, and again when a new grant reaches it.
    doubt = models.CharField(max_length=20, blank=True, help_text="Why it is not evidence.")
    authority = models.CharField(max_length=20, blank=True)
    trusted_by = models.BigIntegerField(null=True, blank=True, help_text="The standing rule that trusts it.")
    weighed_by = models.BigIntegerField(null=True, blank=True, help_text="The standing rule that may weigh it.")
    contests = models.BooleanField(default=False, help_text="A person has said that no rule may set it aside.")
    may_echo = models.BooleanField(default=False, help_text="Its agent can read pending claims.")
    retracted_by = models.BigIntegerField(null=True, blank=True, help_text="The ledger entry that retracted it.")
    ruled = models.BooleanField(default=False, help_text="A person has decided on it.")

    # The result of routing its slot.
    status = models.CharField(max_length=12, choices=Status, blank=True)
    rule = models.CharField(max_length=20, blank=True)
    reason = models.CharField(max_length=20, blank=True)
    cause = models.CharField(max_length=20, blank=True, help_text="What lies behind the reason.")
    holds_until = models.DateTimeField(null=True, blank=True, help_text="When its scheduled successor takes over.")
    crowded = models.BooleanField(default=False, help_text="It met another value, and the cardinality is unknown.")
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, blank=True, **UNCHECKED)
    fact_id = models.BigIntegerField(null=True, blank=True)
    card_id = models.BigIntegerField(null=True, blank=True)
    tier = models.SmallIntegerField(choices=Tier, default=0)

    class Meta:
        verbose_name, verbose_name_plural = _("claim"), _("claims")
        indexes = [
            models.Index(fields=["subject", "predicate", "tier", "value_key"], name="claim_by_slot"),
            models.Index(fields=["object"], condition=models.Q(object__isnull=False), name="claim_by_object"),
            models.Index(fields=["id"], condition=models.Q(cause="outweighed"), name="outweighed_claims"),
        ]

    def quote_in(self, text: str) -> str:
        return self.stray_quote if self.quote_start is None else text[self.quote_start : self.quote_end]
