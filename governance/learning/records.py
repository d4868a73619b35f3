"""Each source's record, as it was last learnt from people's answers."""

from functools import cache, lru_cache

from governance.routing.weighing import Record, Records
from graph.setup import Setup


@lru_cache(maxsize=256)
def records_on(setup: Setup, predicate_id: int) -> Records:
    @cache
    def record_of(source_id: int) -> Record:
        counts = dict(setup.sources[source_id].record)
        right, checked = counts.pop(str(predicate_id), (0, 0))
        return Record(right, checked, sum(one[0] for one in counts.values()), sum(one[1] for one in counts.values()))

    return record_of
