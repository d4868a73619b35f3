"""Finds the words that mark a sentence as something other than its author's plain statement.

The cue lists hold one cue a line: its first words, joined by `|`, then a space and a pattern for what follows.
A leading `^` ties it to the start of a clause, and `^^` to the start of the sentence. In English, a space stands
for any spacing, and a pattern that opens with `~`, `(?<`, `(?=` or `(?!\\s` follows the first word directly.
A group named `reach` narrows a replacement to those words.
Only the cues whose first word is in the sentence are compiled and run.
"""

import re
from collections import defaultdict
from functools import cache
from string import ascii_lowercase
from typing import NamedTuple

from governance.language import chinese, english
from governance.language.chinese import grammar as chinese_grammar
from governance.language.english import grammar as english_grammar
from governance.language.kinds import Kind


class Cue(NamedTuple):
    kind: Kind
    start: int
    word_end: int
    reach: tuple[int, int]


_WORD = re.compile(r"[a-z]+")
_FILLERS = rf"(?:(?:{english_grammar.FILLER})\b[\s,]*|{chinese_grammar.FILLER}){{0,3}}$"
_OPENINGS = {
    "^": re.compile(rf"(?:^|[,，、;:(\"—–…>*•.!]|\s-|\s\s|@\w+\s)\s*{_FILLERS}"),
    "^^": re.compile(rf"(?:^[\W\d]*(?:\w+(?:\s\w+)?,|@\w+\s)?|[;:—–]|\s-)\s*{_FILLERS}"),
}
_OPENING_REACH = 48
_ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]*[\w/=]|(?<![\w.+-])[\w.+-]{1,64}@[a-z0-9-]+\.[a-z.]+", re.ASCII)


def find_cues(flat: str, written: str) -> list[Cue]:
    """The cues in one sentence, given flattened and as written."""
    keys = set(_WORD.findall(flat))
    if not flat.isascii():
        keys.update(set(flat).difference(ascii_lowercase))
    elif "?" in flat or "~" in flat:
        keys.update("?~")
    cues = [cue for cue in _matches(flat, keys, look_alikes=False) if not _is_name(cue, written)]
    if not cues:
        return cues
    spans = [cue.reach for cue in _matches(flat, keys, look_alikes=True)]
    if "/" in flat or "@" in flat:
        spans += [address.span() for address in _ADDRESS.finditer(flat)]
    if not spans:
        return cues
    harmless = bytearray(len(flat))
    for start, end in spans:
        harmless[start:end] = b"\1" * (end - start)
    return [cue for cue in cues if not harmless[cue.start]]


def _matches(flat: str, keys: set[str], *, look_alikes: bool) -> list[Cue]:
    found = []
    for key in keys & _lines(look_alikes).keys():
        for kind, anchor, word, pattern in _compiled(key, look_alikes):
            if word not in flat:
                continue
            match = pattern.search(flat)
            while match:
                start = match.start()
                if not anchor or not start or _OPENINGS[anchor].search(flat, max(0, start - _OPENING_REACH), start):
                    found.append(Cue(kind, start, start + len(word), match.span(pattern.groupindex.get("reach", 0))))
                match = pattern.search(flat, start + len(word))
    return found


def _is_name(cue: Cue, written: str) -> bool:
    """Hope Street and Theresa May: a capital in mid-sentence marks a name."""
    word = written[cue.start : cue.word_end]
    if word not in english_grammar.NAME_LIKE:
        return False
    follows_word = cue.start > 1 and written[cue.start - 1] in " -" and written[cue.start - 2].isalnum()
    return follows_word or (word != "Will" and written[cue.word_end + 1 : cue.word_end + 3].istitle())


@cache
def _lines(look_alikes: bool) -> dict[str, dict[tuple[Kind, str, str], list[str]]]:
    """By key, the patterns that follow each first word."""
    index: dict[str, dict[tuple[Kind, str, str], list[str]]] = defaultdict(lambda: defaultdict(list))
    for kind, lines in (*english.CUES.items(), *chinese.CUES.items()):
        if (kind is Kind.LOOK_ALIKE) != look_alikes:
            continue
        for line in lines.strip().splitlines():
            head, _, rest = line.strip().partition(" ")
            words = head.lstrip("^")
            for word in words.split("|"):
                key = latin[0] if (latin := _WORD.match(word)) else word[0]
                index[key][kind, head.removesuffix(words), word].append(rest)
    return dict(index)


@cache
def _compiled(key: str, look_alikes: bool) -> list[tuple[Kind, str, str, re.Pattern[str]]]:
    return [
        (kind, anchor, word, _compile(word, rests)) for (kind, anchor, word), rests in _lines(look_alikes)[key].items()
    ]


def _compile(word: str, rests: list[str]) -> re.Pattern[str]:
    first = re.escape(word)
    rests = sorted(rests, key=lambda rest: not rest)
    if not _WORD.match(word):
        return re.compile(f"{first}(?:{_expand('|'.join(rests), chinese_grammar.TERMS)})")
    attached = ("~", "(?=", r"(?!\s", "(?<")
    rests = [rest.removeprefix("~") if not rest or rest.startswith(attached) else f" {rest}" for rest in rests]
    following = _expand("|".join(rests), english_grammar.TERMS).replace(" ", r"\s++")
    # The word comes before the look-behind because the engine finds a literal prefix much faster.
    return re.compile(rf"{first}(?<![a-z_]{first})(?![a-z0-9_]|'t\b)(?:{following})(?!(?<=[a-z])[a-z])")


def _expand(pattern: str, terms: dict[str, str]) -> str:
    return re.sub(r"<([A-Z]+)>", lambda term: f"(?:{terms[term[1]]})", pattern)
