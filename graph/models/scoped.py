"""Rows whose ids are issued by their base, under its lock.

A batch can then link its rows before saving any, ids follow the order of commits, and a base's rows
are one range of the primary key, so no table needs an index on its base.
"""

from typing import Any, ClassVar, Self, TypeVar

from django.db import models

from graph.models.setup import Base
from ledger.fields import IssuedId

IDS_PER_BASE = 10**12
# What these rows point at is never deleted, so their keys have no constraint. Checking one costs more than the
# insert, and both databases can fall into scanning a whole table for each check during a large import.
UNCHECKED: dict[str, Any] = {"db_constraint": False, "db_index": False, "related_name": "+"}
_R = TypeVar("_R", bound="Record")


def id_range(base_id: int) -> tuple[int, int]:
    return base_id * IDS_PER_BASE, (base_id + 1) * IDS_PER_BASE - 1


class RecordManager(models.Manager[_R]):
    def of(self, base_id: int) -> models.QuerySet[_R]:
        return self.filter(id__range=id_range(base_id))


class Record(models.Model):
    id = IssuedId(primary_key=True)
    base = models.ForeignKey(Base, models.DO_NOTHING, **UNCHECKED)

    objects: ClassVar[RecordManager[Self]] = RecordManager()

    class Meta:
        abstract = True
