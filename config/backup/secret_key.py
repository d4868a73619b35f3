"""Sessions and unused invitations hold only under the key that signed them."""

import os

from django.conf import settings

from config.backup.files import private_file


def stored_secret_key() -> str | None:
    """A key from the environment is the operator's to keep, and is written nowhere."""
    return None if os.environ.get("RATIFACT_SECRET_KEY") else settings.SECRET_KEY


def store_secret_key(key: str) -> None:
    with private_file(settings.HOME / "secret_key", overwrite=True) as file:
        file.write(key.encode())
