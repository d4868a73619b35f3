"""Rules that people's answers have already followed, each with how it would have done on them."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from governance.change import Stored
from governance.learning.lessons import Mark, by_answer
from governance.records import records_on
from governance.routing.terms import Said
from governance.routing.weighing import Record, Records, weigh
from governance.slots.witnesses import said_by_id
from graph import rows
from graph.models import Claim, Rule
from graph.setup import EVERY_PREDICATE, Setup

# A pattern takes this many like answers, and so many more for each answer against it.
LIKE_ANSWERS, MORE_FOR_EACH_MISS = 12, 8
# The weighing is tried on the conflicts that reached a person, which are the hardest.
MORE_FOR_EACH_WEIGHED_MISS = 4
REPLAYED_AT_MOST = 200


def trusted_sources(setup: Setup, marks: list[Mark]) -> Iterator[Rule]:
    disputed = {answer[0].entry for answer in by_answer(marks) if len({mark.value for mark in answer}) > 1}
    right = Counter((mark.source, mark.predicate) for mark in marks if mark.right)
    wrong = Counter((mark.source, mark.predicate) for mark in marks if not mark.right)
    won = Counter((mark.source, mark.predicate) for mark in marks if mark.right and mark.entry in disputed)
    for key, agreed in right.most_common():
        needed, source = LIKE_ANSWERS + MORE_FOR_EACH_MISS * wrong[key], setup.sources[key[0]]
        if agreed >= needed and not source.by_editors:
            terms = {"source": source, "predicates": [setup.predicates[key[1]].name], "prevails": won[key] >= needed}
            yield Rule(base_id=setup.id, agreed=agreed, disagreed=wrong[key], **terms)


def weighing(setup: Setup, marks: list[Mark]) -> Iterator[Rule]:
    """Each past conflict is weighed by the records that all the other answers give."""
    conflicts = [answer for answer in by_answer(marks) if len({mark.value for mark in answer}) > 1][-REPLAYED_AT_MOST:]
    if len(conflicts) < LIKE_ANSWERS:
        return
    claims = rows.select(Claim, "id", (mark.claim for answer in conflicts for mark in answer))
    said, outcomes = said_by_id(Stored(setup), claims), Counter[bool]()
    for answer in conflicts:
        sides: dict[tuple[str, bool], list[Said]] = defaultdict(list)
        for mark in answer:
            sides[mark.value, mark.right].append(said[mark.claim])
        weighed = weigh(list(sides.values()), _without(answer, records_on(setup, answer[0].predicate)))
        if weighed.sure and weighed.best is not None:
            outcomes[list(sides)[weighed.best][1]] += 1
    if outcomes[True] >= LIKE_ANSWERS + MORE_FOR_EACH_WEIGHED_MISS * outcomes[False]:
        yield Rule(base_id=setup.id, predicates=[EVERY_PREDICATE], agreed=outcomes[True], disagreed=outcomes[False])


def _without(answer: list[Mark], records: Records) -> Records:
    def record_of(source: int) -> Record:
        own, record = [mark.right for mark in answer if mark.source == source], records(source)
        return record._replace(right=max(record.right - sum(own), 0), checked=max(record.checked - len(own), 0))

    return record_of
