"""Sentences that are made in one place, and read later in each reader's language."""

from collections.abc import Callable
from typing import Any

Wording = str | list[Any]


class Phrase(str):
    """English text that remembers its template. Its words may be phrases themselves."""

    template: str
    words: dict[str, object]


def phrase(template: str, /, **words: object) -> Phrase:
    """The template is a literal with %(name)s placeholders, so that message extraction finds it."""
    made = Phrase(template % words)
    made.template, made.words = template, words
    return made


def wording_of(text: object) -> Wording:
    """What to store, as JSON."""
    if isinstance(text, Phrase):
        return [text.template, {name: wording_of(word) for name, word in text.words.items()}]
    return str(text)


def spoken(wording: Wording, translate: Callable[[str], str]) -> str:
    if isinstance(wording, str):
        return wording
    template, words = wording
    return translate(template) % {name: spoken(word, translate) for name, word in words.items()}
