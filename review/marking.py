"""Finds the words of a text that a query matches, by the search's own rules."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from graph.search.query import Query
from graph.search.words import is_unspaced, words_of

Span = tuple[int, int]
# With its accents, and a number with its thousands.
_RUN = re.compile(r"(?:[^\W_]|[\u0300-\u036f]|(?<=\d),(?=\d{3}))+")


def matches_in(text: str, query: Query, *, is_name: bool = False) -> list[Span]:
    """In order. Those that touch are one."""
    words = {span: words_of(text[slice(*span)]) for span in _words_in(text)}
    match = query.match_name if is_name else query.match
    found = {span for span, own in words.items() if match(own)}
    for left, right in pairwise(words):
        if (pair := " ".join(words[left] + words[right])) in query.weights and is_unspaced(pair):
            found |= {left, right}
    joined: list[Span] = []
    for start, end in sorted(found):
        joined.append((joined.pop()[0] if joined and joined[-1][1] == start else start, end))
    return joined


def _words_in(text: str) -> Iterator[Span]:
    for run in _RUN.finditer(text):
        for unspaced, places in groupby(range(*run.span()), lambda place: is_unspaced(text[place])):
            own = list(places)
            yield from ((place, place + 1) for place in own) if unspaced else [(own[0], own[-1] + 1)]
