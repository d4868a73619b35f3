from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from datetime import datetime
from itertools import accumulate
from typing import Generic, TypeVar

_T = TypeVar("_T")


class Spans(Generic[_T]):
    """Things with a start and an end, searched by time, so that a long history is not scanned for each question."""

    def __init__(self, spans: Iterable[tuple[datetime, datetime, _T]] = ()) -> None:
        self._spans = sorted((span for span in spans if span[0] < span[1]), key=lambda span: span[0])
        self._reach = list(accumulate((span[1] for span in self._spans), max))

    def during(self, start: datetime, end: datetime) -> list[_T]:
        """In the order of their starts."""
        near = self._spans[bisect_right(self._reach, start) : bisect_left(self._spans, end, key=lambda span: span[0])]
        return [thing for _, until, thing in near if start < until]
