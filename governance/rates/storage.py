"""Keeps the counts of the `limits` package in the database, the one thing that every installation shares."""

from datetime import timedelta

from django.db import DatabaseError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from limits.storage import Storage

from governance.models import RateWindow
from governance.writers import writers_turn


def _open(key: str) -> QuerySet[RateWindow]:
    return RateWindow.objects.filter(key=key, ends_at__gt=timezone.now())


class DatabaseStorage(Storage):
    base_exceptions = DatabaseError

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        with writers_turn():
            now = timezone.now()
            RateWindow.objects.filter(ends_at__lte=now).delete()
            with transaction.atomic():
                fresh = {"ends_at": now + timedelta(seconds=expiry)}
                window = RateWindow.objects.select_for_update().get_or_create(key=key, defaults=fresh)[0]
                window.count += amount
                window.save()
        return window.count

    def get(self, key: str) -> int:
        return window.count if (window := _open(key).first()) else 0

    def get_expiry(self, key: str) -> float:
        return (window.ends_at if (window := _open(key).first()) else timezone.now()).timestamp()

    def clear(self, key: str) -> None:
        with writers_turn():
            RateWindow.objects.filter(key=key).delete()

    def check(self) -> bool:
        raise NotImplementedError

    def reset(self) -> int:
        raise NotImplementedError
