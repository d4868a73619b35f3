"""A value as an error message names it."""

from graph.phrases import phrase


def shown(written: object) -> str:
    if isinstance(written, int) and written.bit_length() > 256:
        return phrase("A number this long")
    text = repr(written)
    return text if len(text) <= 60 else f"{text[:57]}..."
