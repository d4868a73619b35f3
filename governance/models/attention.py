from django.db import models
from django.utils.translation import gettext_lazy as _

from graph.models import Base, Record
from graph.models.scoped import UNCHECKED
from ledger.models import Entry


class Tally(models.Model):
    """A count for one day, kept with each change, so that no page has to count a whole base."""

    base = models.ForeignKey(Base, models.DO_NOTHING, **UNCHECKED)
    measure = models.CharField(max_length=12)
    name = models.TextField(blank=True)
    day = models.DateField()
    part = models.SmallIntegerField(default=0, help_text="Each part of a day's automatic decisions has one sample.")
    count = models.BigIntegerField()
    lot = models.FloatField(default=1, help_text="Each decision draws one, and the lowest is the sample.")
    sample_id = models.BigIntegerField(default=0)

    class Meta:
        verbose_name, verbose_name_plural = _("tally"), _("tallies")
        constraints = [models.UniqueConstraint(fields=["base", "measure", "day", "name", "part"], name="one_tally")]

    def __str__(self) -> str:
        return f"{self.measure} {self.name} {self.day}"


class SpotCheck(Record):
    """A person's verdict, after the fact, on one automatic decision."""

    checked = models.OneToOneField(Entry, models.PROTECT, db_constraint=False, related_name="+")
    decider = models.TextField()
    right = models.BooleanField()

    class Meta:
        verbose_name, verbose_name_plural = _("spot check"), _("spot checks")

    def __str__(self) -> str:
        return f"{self.decider}: {'right' if self.right else 'wrong'}"


class OwnersWord(Record):
    """A commit that stands on an owner's own statement."""

    owner = models.EmailField()
    entry = models.ForeignKey(Entry, models.PROTECT, **UNCHECKED)

    class Meta:
        verbose_name, verbose_name_plural = _("owner’s word"), _("owners’ words")
        indexes = [models.Index(fields=["owner", "id"], name="word_by_owner")]

    def __str__(self) -> str:
        return self.owner
