"""Writes HTML mail as the same message would read in plain text, with “>” before each quoted line."""

import re

from django.utils.translation import gettext as _

from graph.errors import TooLarge

MAX_DEPTH, MAX_TAGS = 250, 200_000
_UNSEEN = {"script", "style", "title"}
_BLOCKS = {"blockquote", "br", "dd", "div", "dt", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "li", "p", "pre", "tr"}
_SPACE = re.compile(r"\s+")


class _Lines:
    """A target for lxml's parser, which mends the markup and so ends every element that it starts."""

    def __init__(self) -> None:
        self.open: list[str] = []
        self.words: list[str] = []
        self.lines: list[str] = []

    def start(self, tag: str, attributes: object) -> None:
        if len(self.open) >= MAX_DEPTH:
            raise TooLarge(_("A message's HTML nests at most %s deep.") % MAX_DEPTH)
        if tag in _BLOCKS:
            self._end_line(even_if_empty=tag == "br")
        self.open.append(tag)

    def data(self, text: str) -> None:
        if _UNSEEN.isdisjoint(self.open):
            self.words.append(text if "pre" in self.open else _SPACE.sub(" ", text))

    def end(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._end_line()
        elif tag in ("td", "th"):
            self.words.append("\t")
        self.open.pop()

    def close(self) -> str:
        self._end_line()
        return "\n".join(self.lines)

    def _end_line(self, *, even_if_empty: bool = False) -> None:
        text, self.words = "".join(self.words).strip(), []
        if text or even_if_empty:
            marks = ">" * self.open.count("blockquote")
            self.lines += (f"{marks} {line}" if marks else line for line in text.split("\n"))


def html_as_text(html: str) -> str:
    from lxml import etree

    if html.count("<") + html.count("&") > MAX_TAGS:
        raise TooLarge(_("A message's HTML has at most %s tags and entities.") % MAX_TAGS)
    # As bytes in a stated encoding, so that a <meta> tag cannot name another.
    return str(etree.fromstring(html.encode(), etree.HTMLParser(target=_Lines(), encoding="utf-8")))
