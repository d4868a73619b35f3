from django.db import models
from django.utils.translation import gettext_lazy as _

from graph.models.scoped import UNCHECKED, Record
from graph.models.setup import Source
from graph.text import INDEX_KEY_LENGTH, fold, index_key


class Entity(Record):
    name = models.CharField(max_length=500)
    type = models.CharField(max_length=500, blank=True)
    head_id = models.BigIntegerField(null=True, blank=True, help_text="The entity that its cluster goes by, if merged.")

    class Meta:
        verbose_name, verbose_name_plural = _("entity"), _("entities")
        indexes = [models.Index(fields=["head_id"], condition=models.Q(head_id__isnull=False), name="cluster_members")]

    def __str__(self) -> str:
        return self.name


class Mention(Record):
    """A way in which a source names an entity. One that adds no name or key is not stored."""

    entity = models.ForeignKey(Entity, models.PROTECT, db_constraint=False, related_name="mentions")
    source = models.ForeignKey(Source, models.PROTECT, **UNCHECKED)
    name = models.CharField(max_length=500)
    key = models.CharField(max_length=500, blank=True)
    founding = models.BooleanField(default=False, help_text="The entity was created for this mention.")
    identified = models.BooleanField(default=False, help_text="It came with a value of an identifying predicate.")
    name_index = models.CharField(max_length=INDEX_KEY_LENGTH)
    key_index = models.CharField(max_length=INDEX_KEY_LENGTH, null=True, blank=True)  # noqa: DJ001 (null stays out of the index)

    class Meta:
        verbose_name, verbose_name_plural = _("mention"), _("mentions")
        indexes = [
            models.Index(fields=["name_index", "source", "key_index"], name="mention_by_name"),
            models.Index(fields=["key_index"], condition=models.Q(key_index__isnull=False), name="mention_by_key"),
        ]

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def index_name(base_id: int, name: str) -> str:
        return index_key(base_id, fold(name))
