"""Whether a place in a text holds someone else's words, going by the layout around it."""

import re

from governance.language.chinese import relays as chinese
from governance.language.english import relays as english
from governance.language.english.grammar import TERMS
from governance.language.lazy import lazy

_REACH = 2000
_FORWARDED = re.compile(f"{english.FORWARDED}|{chinese.FORWARDED}")
_QUOTED_LINE = re.compile(r"[ \t]*>")
_SPEAKER = re.compile(rf"(?:\b(?:{TERMS['SAYS']})[,:]?|[说道称]:?|\w:)\s*$")
_FIRST_PERSON = re.compile(r"(?:\b(?:i|we) \w+|我们?说)[,:]?\s*$")
_SEVERAL_WORDS = re.compile(r'[^"]{0,40}?(?:\s[^"\s]{1,30}\s|[^\x00-\x7f]{5})')


class Voices:
    def __init__(self, flat: str) -> None:
        self._flat = flat

    def is_anothers(self, offset: int) -> bool:
        flat = self._flat
        line = flat.rfind("\n", max(0, offset - _REACH), offset) + 1
        is_quoted = offset - line < _REACH and _QUOTED_LINE.match(flat, line)
        return bool(is_quoted) or offset > self._forwarded_from or self._is_in_speech(offset)

    @lazy
    def _forwarded_from(self) -> int:
        header = ("\n" in self._flat or "--" in self._flat) and _FORWARDED.search(f"\n{self._flat}")
        return header.start() if header else len(self._flat)

    def _is_in_speech(self, offset: int) -> bool:
        flat = self._flat
        opening = flat.rfind('"', max(0, offset - _REACH), offset + 1)
        if opening < 0:
            return False
        before = flat[max(0, opening - 24) : opening]
        # The words after `Status: "shipped"` or `"budget": "900"` are a field's value, not speech.
        is_speech = _SPEAKER.search(before) and _SEVERAL_WORDS.match(flat, opening + 1)
        return bool(is_speech) and not _FIRST_PERSON.search(before)
