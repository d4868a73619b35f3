from collections.abc import Iterable, Mapping
from typing import TypeVar

_Node = TypeVar("_Node", str, int)


def reachable(start: _Node, edges: Mapping[_Node, Iterable[_Node]]) -> frozenset[_Node]:
    """The start and all that its edges lead to. Cycles end."""
    seen, waiting = {start}, [start]
    while waiting:
        for node in edges.get(waiting.pop(), ()):
            if node not in seen:
                seen.add(node)
                waiting.append(node)
    return frozenset(seen)
