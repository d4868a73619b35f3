"""A person's language. Pages follow their browser; mail is written without one, so the account remembers."""

from django.conf import settings
from django.utils import translation

from graph.models import User


def remember_language(user: User, language: str) -> None:
    if language in dict(settings.LANGUAGES):
        user.language = language
        user.save(update_fields=["language"])


def in_language_of(user: User) -> translation.override:
    return translation.override(user.language or settings.LANGUAGE_CODE)
