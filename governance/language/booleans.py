"""Reads a yes or a no."""

from governance.language.letters import flatten
from governance.language.shown import shown
from graph.phrases import phrase

_MEANINGS = dict.fromkeys(("true", "t", "yes", "y", "on", "1", "是", "是的", "对", "真", "有"), True) | dict.fromkeys(
    ("false", "f", "no", "n", "off", "0", "否", "不", "不是", "假", "无", "没有"), False
)


def read_boolean(written: str | int | float | bool) -> bool:
    if isinstance(written, str):
        meaning = _MEANINGS.get(flatten(written).strip().rstrip(".。"))
        if meaning is not None:
            return meaning
    elif written in (0, 1):
        return bool(written)
    raise ValueError(phrase("%(value)s is neither a yes nor a no. Write true or false.", value=shown(written)))
