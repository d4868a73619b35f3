"""The model's part in judging pairs that are in no base. There is nothing to look up, so there is no second look."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from governance.adjudication.batch import ask_batch
from governance.adjudication.exam import examine
from governance.endpoint.client import Client, Endpoint, Meter
from governance.endpoint.failures import BadReply, Failure
from governance.governor.judging import PAIRS_PER_GROUP
from governance.identity.referee import Referee
from governance.identity.terms import Case, Opinion

TRIES, PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 3, 1, 60
_T = TypeVar("_T")


class DryRun:
    """It gives the exam afresh, and draws on no budget. A pair that the model fails on keeps its local opinion."""

    def __init__(self, endpoint: Endpoint, referee: Referee, warn: Callable[[str], object]) -> None:
        self.client, self._referee, self._warn = Client(endpoint, Meter()), referee, warn

    def improve(self, cases: Sequence[Case], opinions: list[Opinion]) -> None:
        open_places = [place for place, case in enumerate(cases) if self._referee.is_open(case, opinions[place])]
        if not open_places:
            return
        try:
            passed = _patiently(partial(examine, self.client)).passed
            if not passed:
                self._warn("The model failed the exam, so its verdicts are only proposals. `ratifact exam` says why.")
            for start in range(0, len(open_places), PAIRS_PER_GROUP):
                self._improve(cases, opinions, open_places[start : start + PAIRS_PER_GROUP], passed)
        except Failure as failure:
            self._warn(f"The model is asked no further. {failure}")

    def _improve(self, cases: Sequence[Case], opinions: list[Opinion], places: list[int], passed: bool) -> None:
        pairs = [(cases[place], opinions[place].precedents) for place in places]
        try:
            advice = _patiently(partial(ask_batch, self.client, pairs, passed_exam=passed))
        except BadReply as failure:
            self._warn(f"The model did not judge {len(places)} of the pairs. {failure}")
            return
        for place, one in zip(places, advice, strict=True):
            if one:
                opinions[place] = self._referee.weigh(cases[place], one)


def _patiently(call: Callable[[], _T]) -> _T:
    for _ in range(TRIES - 1):
        try:
            return call()
        except Failure as failure:
            if (seconds := max(failure.wait.total_seconds(), PAUSE_SECONDS)) > LONGEST_PAUSE_SECONDS:
                raise
            time.sleep(seconds)
    return call()
