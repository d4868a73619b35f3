import json
from dataclasses import dataclass
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from ledger.fields import IssuedId

GENESIS = "0" * 64


class ActorKind(models.TextChoices):
    PERSON = "person"
    AGENT = "agent"
    MACHINE = "machine"


@dataclass(frozen=True, slots=True)
class Actor:
    kind: str
    name: str


class Chain(models.Model):
    """The head of one base's ledger. Its row is also that base's write lock."""

    length = models.BigIntegerField(default=0)
    head = models.CharField(max_length=64, default=GENESIS)
    ids_issued = models.BigIntegerField(default=0)

    class Meta:
        verbose_name, verbose_name_plural = _("chain"), _("chains")

    def __str__(self) -> str:
        return f"{self.length}:{self.head}"


class Entry(models.Model):
    """Who did what, when and why. Triggers in the database refuse to change or remove a row."""

    id = IssuedId(primary_key=True)
    chain = models.ForeignKey(Chain, models.PROTECT, db_index=False, related_name="entries")
    position = models.BigIntegerField()
    at = models.DateTimeField()
    actor_kind = models.CharField(max_length=10, choices=ActorKind)
    actor_name = models.TextField()
    action = models.CharField(max_length=30)
    why = models.TextField(blank=True)
    # Text, not jsonb, which would rewrite the very bytes that were hashed.
    payload = models.TextField()
    undoes = models.ForeignKey("self", models.PROTECT, null=True, blank=True, db_index=False, related_name="undos")
    hash = models.CharField(max_length=64)

    class Meta:
        verbose_name, verbose_name_plural = _("entry"), _("entries")
        constraints = [
            models.UniqueConstraint(fields=["chain", "position"], name="one_entry_per_position"),
            models.UniqueConstraint(fields=["undoes"], condition=models.Q(undoes__isnull=False), name="undone_once"),
        ]
        indexes = [models.Index(fields=["chain", "actor_kind", "position"], name="entries_by_kind_of_actor")]

    def __str__(self) -> str:
        return f"{self.position}. {self.action} by {self.actor_name}"

    @property
    def details(self) -> dict[str, Any]:
        details: dict[str, Any] = json.loads(self.payload)
        return details
