"""Sentences that are made in one place, and read later in each reader's language."""

from collections.abc import Callable, Iterator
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


def phrase_template(template: str) -> str:
    """Marks for extraction a template that is given to `phrase` later."""
    return template


def wording_of(text: object) -> Wording:
    """What to store, as JSON."""
    if isinstance(text, Phrase):
        return [text.template, {name: wording_of(word) for name, word in text.words.items()}]
    return str(text)


def spoken(wording: Wording, translate: Callable[[str], str]) -> str:
    """All in English if a part has no translation, as when it was stored before a release reworded it."""
    translations = {template: translate(template) for template in _templates(wording)}
    is_translated = all(template != translation for template, translation in translations.items())
    return _filled(wording, translations if is_translated else {})


def _templates(wording: Wording) -> Iterator[str]:
    if not isinstance(wording, str):
        template, words = wording
        yield template
        for word in words.values():
            yield from _templates(word)


def _filled(wording: Wording, translations: dict[str, str]) -> str:
    if isinstance(wording, str):
        return wording
    template: str = wording[0]
    words = {name: _filled(word, translations) for name, word in wording[1].items()}
    return translations.get(template, template) % words
