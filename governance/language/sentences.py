"""Where sentences begin and end. In doubt they run on, since a false break could hide an "if"."""

import re
from collections.abc import Iterator

import sentencex

# sentencex is quadratic on some input, so it is fed pieces of this size.
_PIECE = 1000

_BULLET = r"[ \t>]*(?:[-*•·–+][ \t]|\(?\d{1,2}[.)][ \t]|\d{1,2}、)"
_LINE_BREAK = re.compile(r"\n(?:[ \t\r>]*\n)*")
_OWN_LINE = re.compile(rf"{_BULLET}|[ \t>]*(?:[^\W\d][\w #-]{{0,24}}(?::\s|：)|\||-{{2}}|\[\d)")
_ITEM = re.compile(_BULLET)
_UNFINISHED = re.compile(r"(?:[,，、(（]|\b(?:if|unless|that|and|or|but|not|the|to|on|of|is|be|when))\s*$", re.I)
_WRAP = re.compile(r"\r?\n[ \t>]*|[\r\t]")
_INNER_STOP = re.compile(r"(?:[.!?](?!\d)|[。！？])\s*\S")
_FALSE_STOP = re.compile(
    r"(?:\b(?:approx|appx|est|ca|incl|excl|dept|no|nr|ref|qty|vs|etc|inc|ltd|corp|co|[ap]\.m|e\.g|i\.e|[a-z]"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|mon|tues?|wed|thu|thurs|fri)\.|\.\.|…)\s*$",
    re.I,
)
_LIKELY_START = re.compile(r"(?:The|It|We|I|They|He|She|This|Please|Can|Could|Is|Are|Do|Does|What|Should|Let)\b")
_CHINESE_STOP = re.compile(r"[。！？][。！？”」』）]*(?=[^。！？”」』）])")


def sentence_starts(text: str) -> list[int]:
    """The offset of each sentence; the first is 0."""
    if "\n" not in text and not _INNER_STOP.search(text):
        return [0]
    starts = []
    for start, end in _blocks(text):
        starts.append(start)
        if _INNER_STOP.search(text, start, end):
            block = unwrap(text[start:end])
            stops = set(_stops(block))
            if not block.isascii():
                stops.update(stop.end() for stop in _CHINESE_STOP.finditer(block))
            starts.extend(start + stop for stop in sorted(stops) if _is_real_stop(block, stop))
    return starts


def lead_in(flat: str, start: int) -> int | None:
    """The offset of the colon that opens the list to which the sentence at `start` belongs."""
    line = flat.rfind("\n", max(0, start - _PIECE), start) + 1
    if not line:
        return None
    is_item = _ITEM.match(flat, line)
    for above in reversed(flat[max(0, line - _PIECE) : line].splitlines(keepends=True)):
        line -= len(above)
        words = above.rstrip()
        if words.endswith(":"):
            return line + len(words) - 1
        if words and not (is_item and _ITEM.match(above)):
            break
    return None


def unwrap(text: str) -> str:
    """Line breaks and the quoting marks after them become as many spaces."""
    return _WRAP.sub(lambda wrap: " " * len(wrap[0]), text)


def _blocks(text: str) -> Iterator[tuple[int, int]]:
    """Paragraphs, list items, fields and quoted replies. Any other line break may be a hard wrap."""
    start = 0
    was_quoted = text.startswith(">")
    for gap in _LINE_BREAK.finditer(text):
        is_quoted = text[gap.end() : gap.end() + 8].lstrip(" ").startswith(">")
        apart = len(gap[0]) > 1 or _OWN_LINE.match(text, gap.end())
        unfinished = apart and _UNFINISHED.search(text, max(start, gap.start() - 10), gap.start())
        if gap.end() < len(text) and (is_quoted != was_quoted or (apart and not unfinished)):
            yield start, gap.end()
            start = gap.end()
        was_quoted = is_quoted
    yield start, len(text)


def _stops(block: str) -> Iterator[int]:
    start = 0
    while start < len(block):
        # The splitter takes only valid UTF-8.
        piece = block[start : start + _PIECE].encode(errors="replace").decode()
        stop = start
        for sentence in sentencex.segment("en", piece)[:-1]:
            stop = start + piece.find(sentence, stop - start) + len(sentence)
            yield stop
        if start + _PIECE >= len(block):
            return
        start = max(stop, start + _PIECE // 2)


def _is_real_stop(block: str, stop: int) -> bool:
    if not block[stop : stop + 80].strip():
        return False
    return not _FALSE_STOP.search(block, max(0, stop - 12), stop) or bool(_LIKELY_START.match(block, stop))
