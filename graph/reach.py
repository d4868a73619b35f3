from collections.abc import Collection, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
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


def origins(parents: Mapping[str, Collection[str]]) -> dict[str, frozenset[str]]:
    """For each node, a set that meets another's just when the two share an ancestor. A long chain shares one set."""
    try:
        oldest_first = list(TopologicalSorter(parents).static_order())
    except CycleError:
        return {node: reachable(node, parents) for node in parents}
    found: dict[str, frozenset[str]] = {}
    for node in oldest_first:
        inherited = {found[parent] for parent in parents.get(node, ())} or {frozenset([node])}
        found[node] = inherited.pop() if len(inherited) == 1 else frozenset().union(*inherited)
    return found
