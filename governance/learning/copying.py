"""Finds sources that copy each other by the errors that they share. Agreeing on what is right shows nothing."""

from collections import Counter, defaultdict
from itertools import combinations

from governance.learning.lessons import Mark
from graph.models import ValueKind

# Both must hold: this many shared errors, and this share of the errors of the source that has fewer.
SHARED_ERRORS, SHARE_OF_ERRORS = 3, 0.5
# Every corroborated fact that proves wrong is a shared error, so those count only when they are this share of all.
SHARE_OF_FACTS = 0.1


def copiers_in(marks: list[Mark], corroborated: int) -> set[tuple[int, int]]:
    """Pairs of sources, the older first. A wrong boolean can only be wrong in one way, so it shows nothing."""
    errors = [mark for mark in marks if not (mark.right or mark.kind == ValueKind.BOOLEAN)]
    if len({mark.entry for mark in errors if mark.was_fact}) < SHARE_OF_FACTS * corroborated:
        errors = [mark for mark in errors if not mark.was_fact]
    made = Counter(mark.source for mark in errors)
    makers = defaultdict(list)
    for mark in errors:
        makers[mark.subject, mark.predicate, mark.value].append(mark.source)
    shared = Counter(pair for sources in makers.values() for pair in combinations(sorted(sources), 2))
    return {
        (one, other)
        for (one, other), count in shared.items()
        if count >= max(SHARED_ERRORS, SHARE_OF_ERRORS * min(made[one], made[other]))
    }
