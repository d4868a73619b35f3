"""Whether verdicts on related pairs can all be true."""

from collections import defaultdict
from collections.abc import Sequence

from governance.identity.terms import KEEP, MERGE, Case
from graph.reach import reachable


def inconsistent(cases: Sequence[Case], actions: Sequence[str]) -> list[bool]:
    """For each verdict, whether it lies in a group of profiles that is said to be one and also to be two."""
    verdicts = [(id(case.left), id(case.right), action) for case, action in zip(cases, actions, strict=True)]
    edges = defaultdict(list)
    for one, other, action in verdicts:
        if action == MERGE:
            edges[one].append(other)
            edges[other].append(one)
    torn = [group for one, other, action in verdicts if action == KEEP and other in (group := reachable(one, edges))]
    return [any(one in group and other in group for group in torn) for one, other, _ in verdicts]
