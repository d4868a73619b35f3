"""A base and its vocabulary. Change them through `governance.setup.configuring`."""

import secrets

from django.db import models
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from ledger.models import Chain

NOTE = "note"
# The source of what editors state themselves.
EDITORS = "editors"


def new_version() -> str:
    # Random, so that a rolled-back change can never be mistaken for a later one.
    return secrets.token_hex(8)


class Versioned(models.Model):
    class Meta:
        abstract = True

    def save_as(self, user: models.Model | None) -> None:
        """Saves it with the user to whom its history attributes the change."""
        self._history_user = user
        self.save()


class Base(Versioned):
    chain = models.OneToOneField(Chain, models.PROTECT, primary_key=True, editable=False)
    slug = models.SlugField(_("slug"), max_length=60, unique=True, help_text=_("The base's name in addresses."))
    name = models.CharField(_("name"), max_length=500)
    time_zone = models.CharField(
        _("time zone"), max_length=60, default="UTC", help_text=_("Times without an offset are read in it.")
    )
    governance = models.BooleanField(_("governance"), default=True)
    daily_model_calls = models.PositiveIntegerField(_("daily model calls"), default=2000)
    daily_second_look_calls = models.PositiveIntegerField(_("daily second look calls"), default=300)
    daily_extraction_calls = models.PositiveIntegerField(_("daily extraction calls"), default=2000)
    fictional = models.BooleanField(default=False, editable=False)
    setup_version = models.CharField(max_length=16, default=new_version, editable=False)
    switch_entry_id = models.BigIntegerField(default=0, editable=False, help_text="Governance's latest switch.")
    awake = models.BooleanField(default=False, editable=False, help_text="Work waits, and the worker has been rung.")
    next_turn = models.BigIntegerField(default=0, editable=False, help_text="The ticket of the ring that counts.")
    indexed_to = models.BigIntegerField(default=0, editable=False, help_text="The last claim searched for duplicates.")
    searchable_to = models.BigIntegerField(default=0, editable=False, help_text="The last record in the search index.")
    taught_at = models.BigIntegerField(default=0, editable=False, help_text="The latest answer not yet learnt from.")
    weighed_with = models.IntegerField(default=0, editable=False, help_text="The answers behind the last reweighing.")
    unscrubbed = models.BooleanField(default=False, editable=False, help_text="Erased words may be left in files.")
    next_digest = models.DateTimeField(null=True, blank=True, editable=False)
    history = HistoricalRecords(
        excluded_fields=[
            "setup_version",
            "awake",
            "next_turn",
            "indexed_to",
            "searchable_to",
            "taught_at",
            "weighed_with",
            "unscrubbed",
            "next_digest",
        ]
    )

    class Meta:
        verbose_name, verbose_name_plural = _("base"), _("bases")

    def __str__(self) -> str:
        return self.name


class Source(Versioned):
    class DateOrder(models.TextChoices):
        DMY = "DMY", _("day/month/year")
        MDY = "MDY", _("month/day/year")
        YMD = "YMD", _("year/month/day")

    base = models.ForeignKey(Base, models.PROTECT, related_name="sources", verbose_name=_("base"))
    key = models.CharField(_("key"), max_length=500)
    vouches = models.BooleanField(
        _("vouches"), default=False, help_text=_("It knows who its authors are, so owners can speak here.")
    )
    settles = models.JSONField(
        _("settles"), default=list, blank=True, help_text=_("Predicates that it decides, or * for all.")
    )
    copies = models.JSONField(_("copies"), default=list, blank=True, help_text=_("Sources that it repeats."))
    unrecorded = models.BooleanField(
        _("unrecorded"), default=False, help_text=_("It keeps no record, such as a phone call.")
    )
    hand_entered = models.BooleanField(
        _("hand entered"), default=False, help_text=_("A row with no author was typed by some member.")
    )
    date_order = models.CharField(
        _("date order"), max_length=3, choices=DateOrder, blank=True, help_text=_("How it means 06/10/2026.")
    )
    shares_errors_with = models.JSONField(default=list, blank=True, editable=False)
    # For each predicate's id: how often people found it right, and how often they checked it.
    record = models.JSONField(default=dict, blank=True, editable=False)
    history = HistoricalRecords(excluded_fields=["shares_errors_with", "record"])

    class Meta:
        verbose_name, verbose_name_plural = _("source"), _("sources")
        constraints = [models.UniqueConstraint(fields=["base", "key"], name="one_source_per_key")]

    def __str__(self) -> str:
        return self.key

    @property
    def by_editors(self) -> bool:
        return self.key == EDITORS


class ValueKind(models.TextChoices):
    TEXT = "text", _("Text")
    NUMBER = "number", _("Number")
    DATE = "date", _("Date")
    BOOLEAN = "boolean", _("Boolean")
    ENTITY = "entity", _("Entity")


class Predicate(Versioned):
    base = models.ForeignKey(Base, models.PROTECT, related_name="predicates", verbose_name=_("base"))
    name = models.CharField(_("name"), max_length=500)
    value = models.CharField(
        _("value"), max_length=10, choices=ValueKind, blank=True, help_text=_("Empty until it is declared.")
    )
    many = models.BooleanField(
        _("many"), null=True, blank=True, help_text=_("Whether several values can hold at once.")
    )
    aliases = models.JSONField(_("aliases"), default=list, blank=True)
    identifies = models.BooleanField(
        _("identifies"), default=False, help_text=_("Two different values mean two different entities.")
    )
    transitive = models.BooleanField(_("transitive"), default=False)
    inverse = models.CharField(_("inverse"), max_length=500, blank=True)
    history = HistoricalRecords()

    class Meta:
        verbose_name, verbose_name_plural = _("predicate"), _("predicates")
        constraints = [models.UniqueConstraint(fields=["base", "name"], name="one_predicate_per_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def label(self) -> str:
        return self.name.replace("_", " ")
