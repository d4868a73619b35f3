"""Keeps a reply small enough for a model's context."""

from typing import Any

from pydantic_core import to_json

from graph.describing import FactOut

LONGEST_TEXT = 1000


def clipped(value: Any) -> Any:
    return value[:LONGEST_TEXT] + "…" if isinstance(value, str) and len(value) > LONGEST_TEXT else value


def size_of(data: Any) -> int:
    """In characters, as it is sent."""
    return len(to_json(data).decode())


def brief(fact: FactOut) -> dict[str, Any]:
    told = {name: value for name, value in fact.items() if name not in ("entry", "derived", "proof")}
    return told | {"value": clipped(fact["value"])}
