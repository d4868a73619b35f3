"""What `ratifact check --deploy` adds to Django's own checks."""

from typing import Any

from django.conf import settings
from django.core import checks

_STAY_HERE = ("console", "dummy", "filebased")


def mail_can_leave(**options: Any) -> list[checks.CheckMessage]:
    if not any(f".backends.{backend}." in settings.EMAIL_BACKEND for backend in _STAY_HERE):
        return []
    problem = "Mail does not leave this machine, so no editor would hear that the breaker has switched governance off."
    return [checks.Warning(problem, hint="Set EMAIL_URL to a mail server.", id="ratifact.W001")]
