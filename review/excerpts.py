"""Cuts a text down to the words around a quote."""

from dataclasses import dataclass

CONTEXT, LONGEST_QUOTE = 160, 600
_LONGEST_WORD = 20


@dataclass(frozen=True, slots=True)
class Excerpt:
    before: str
    quote: str
    after: str
    clipped: bool


def around(text: str, start: int, end: int) -> Excerpt:
    """The quote keeps both its ends, where a "maybe" or a question mark would be."""
    before, quote, after = text[max(start - CONTEXT, 0) : start], text[start:end], text[end : end + CONTEXT]
    cut_before, cut_quote, cut_after = start > CONTEXT, len(quote) > LONGEST_QUOTE, end + CONTEXT < len(text)
    if cut_before:
        before = "…" + before[before.find(" ", 0, _LONGEST_WORD) + 1 :]
    if cut_quote:
        quote = f"{quote[: LONGEST_QUOTE // 2]} […] {quote[-LONGEST_QUOTE // 2 :]}"
    if cut_after:
        space = after.rfind(" ", -_LONGEST_WORD)
        after = (after[:space] if space > 0 else after) + "…"
    return Excerpt(before.lstrip(), quote, after.rstrip(), cut_before or cut_quote or cut_after)


def unmarked(text: str, value: str) -> Excerpt:
    """With no quote to mark: the words around the value if the text spells it so, and else its beginning."""
    start = text.find(value)
    near = around(text, start, start + len(value)) if start >= 0 else around(text, 0, CONTEXT)
    return Excerpt(near.before + near.quote + near.after, "", "", near.clipped)
