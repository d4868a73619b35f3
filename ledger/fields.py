from typing import Any

from django.db import models


class IssuedId(models.BigIntegerField[int, int]):
    """A primary key that the application gives."""

    def db_type(self, connection: Any) -> str:
        # Only under this name is it SQLite's own row id, which needs no second tree.
        return "integer" if connection.vendor == "sqlite" else "bigint"
