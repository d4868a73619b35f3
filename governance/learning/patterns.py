"""Rules that people's answers have already followed, each with how it would have done on them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from governance.change import Stored
from governance.learning.lessons import Mark, by_answer
from governance.learning.records import records_on
from governance.routing.terms import Said
from governance.routing.weighing import Record, Records, weigh
from governance.slots.witnesses import said_by_id
from graph import rows
from graph.models import Claim, Rule
from graph.setup import EVERY_PREDICATE, Setup

# A pattern takes this many like answers, and so many more for each answer against it, or else a long run.
LIKE_ANSWERS, MORE_FOR_EACH_MISS, LIKE_IN_A_ROW = 12, 8, 20
# The weighing is tried on the conflicts that reached a person, which are the hardest.
MORE_FOR_EACH_WEIGHED_MISS = 4
REPLAYED_AT_MOST = 200


class Pattern(NamedTuple):
    rule: Rule
    answers: set[int]  # the entries that it agrees with


def _conflicts(marks: list[Mark]) -> list[list[Mark]]:
    """The answers that were about several values."""
    return [answer for answer in by_answer(marks) if len({mark.value for mark in answer}) > 1]


def _holds(agreed: list[bool], more_for_each_miss: int) -> bool:
    """Oldest first."""
    is_a_run = len(agreed) >= LIKE_IN_A_ROW and all(agreed[-LIKE_IN_A_ROW:])
    return is_a_run or agreed.count(True) >= LIKE_ANSWERS + more_for_each_miss * agreed.count(False)


def trust(setup: Setup, marks: list[Mark]) -> Iterator[Pattern]:
    """For a source on one predicate or, where single values were asked about, on several. The best supported first."""
    disputed = {answer[0].entry for answer in _conflicts(marks)}
    groups: dict[tuple[int, int | None], list[Mark]] = defaultdict(list)
    for mark in marks:
        groups[mark.source, mark.predicate].append(mark)
        if mark.entry not in disputed or not mark.right:
            groups[mark.source, None].append(mark)
    for (source_id, predicate_id), own in sorted(groups.items(), key=lambda group: -len(group[1])):
        right, source = [mark for mark in own if mark.right], setup.sources[source_id]
        names = sorted({setup.predicates[mark.predicate].name for mark in right})
        if source.by_editors or not (predicate_id or len(names) > 1):
            continue
        if _holds([mark.right for mark in own], MORE_FOR_EACH_MISS):
            prevails = _holds([mark.right for mark in own if mark.entry in disputed], MORE_FOR_EACH_MISS)
            record = {"agreed": len(right), "disagreed": len(own) - len(right)}
            rule = Rule(base_id=setup.id, source=source, predicates=names, prevails=prevails, **record)
            yield Pattern(rule, {mark.entry for mark in right})


def weighing(setup: Setup, marks: list[Mark]) -> Iterator[Pattern]:
    """Each past conflict is weighed by the records that all the other answers give."""
    conflicts = _conflicts(marks)[-REPLAYED_AT_MOST:]
    if len(conflicts) < LIKE_ANSWERS:
        return
    claims = rows.select(Claim, "id", (mark.claim for answer in conflicts for mark in answer))
    said, agreed = said_by_id(Stored(setup), claims), []
    for answer in conflicts:
        sides: dict[tuple[str, bool], list[Said]] = defaultdict(list)
        for mark in answer:
            sides[mark.value, mark.right].append(said[mark.claim])
        weighed = weigh(list(sides.values()), _without(answer, records_on(setup, answer[0].predicate)))
        if weighed.sure and weighed.best is not None:
            agreed.append(list(sides)[weighed.best][1])
    if _holds(agreed, MORE_FOR_EACH_WEIGHED_MISS):
        record = {"agreed": agreed.count(True), "disagreed": agreed.count(False)}
        yield Pattern(
            Rule(base_id=setup.id, predicates=[EVERY_PREDICATE], **record), {one[0].entry for one in conflicts}
        )


def _without(answer: list[Mark], records: Records) -> Records:
    def record_of(source: int) -> Record:
        own, record = [mark.right for mark in answer if mark.source == source], records(source)
        return record._replace(right=max(record.right - sum(own), 0), checked=max(record.checked - len(own), 0))

    return record_of
